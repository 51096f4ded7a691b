#pragma once

#include <memory>
#include <string>

#include "server/lsp/context.h"

namespace tensorls::server {

// Work that the editor shows for as long as this lives, if it can.
class Progress {
 public:
  enum class Cancel : std::uint8_t { Offered, NotOffered };

  // Without a token from the client, one is created.
  Progress(Context& context, const std::string& title, const std::string& message, Cancel cancel,
           const Json& client_token);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void report(const std::string& message);
  bool has_token(const Json& token) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// Reports analysis that has lasted long enough to notice.
std::unique_ptr<Feature> make_analysis_progress(Context& context);

}  // namespace tensorls::server
