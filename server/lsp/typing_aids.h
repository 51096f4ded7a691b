#pragma once

#include "analysis/queries/syntax_cursor.h"
#include "server/lsp/background_answers.h"

namespace tensorls::server {

// Completion and signature help. They are asked for between keystrokes, so they start from the text as it is
// and are not failed by the next edit.
class TypingAids {
 public:
  TypingAids(Context& context, BackgroundAnswers& background) : context_(context), background_(background) {}

  void complete(const Json& params, Ticket ticket);
  void resolve_completion(const Json& item, Ticket ticket);
  void help_with_signature(const Json& params, Ticket ticket);

 private:
  // What the items of the newest list are members of.
  struct Listed {
    std::uint64_t number = 0;
    std::string uri;
    queries::Cursors classes;
  };

  // The document and the offset in its source. No document if the request has been answered.
  std::pair<const OpenDocument*, std::uint32_t> place_of(const Json& params, Ticket ticket);

  Context& context_;
  BackgroundAnswers& background_;
  Listed listed_;
};

}  // namespace tensorls::server
