#pragma once

#include "analysis/dialects/torchscript/types.h"

namespace tensorls::torchscript {

// What `owner.name`, whose type is `found`, resolves to. Empty if that is not known.
std::string explain_member(const Type& owner, Name name, const Type& found);

}  // namespace tensorls::torchscript
