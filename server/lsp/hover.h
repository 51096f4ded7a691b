#pragma once

#include "server/lsp/background_answers.h"

namespace tensorls::server {

// Answers at once from the report, unless a size, a layer or a library's name has more to show.
void answer_hover(Context& context, BackgroundAnswers& background, const Json& params, Ticket ticket);

}  // namespace tensorls::server
