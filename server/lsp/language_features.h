#pragma once

#include <memory>

#include "server/lsp/context.h"

namespace tensorls::server {

std::unique_ptr<Feature> make_language_features(Context& context);

}  // namespace tensorls::server
