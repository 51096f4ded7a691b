#pragma once

#include <string>
#include <string_view>

#include "server/cli/options.h"

namespace tensorls::server {

bool terminal_takes_escapes();

// Text that cannot steer a terminal: tabs become spaces, other control characters their pictures.
std::string printable(std::string_view text);

enum class Style : std::uint8_t { Plain, Bold, Faint, Red, Yellow, Blue, Cyan, Green };

class Painter {
 public:
  explicit Painter(ColorChoice choice);

  std::string operator()(Style style, std::string_view text) const;  // Makes the text printable too.

 private:
  bool colored_;
};

}  // namespace tensorls::server
