#include "server/cli/terminal.h"

#include <array>

#include "server/system/process.h"

namespace tensorls::server {
namespace {

bool terminal_wants_color() {
  return output_is_terminal() && !environment_variable("NO_COLOR") && terminal_takes_escapes();
}

}  // namespace

bool terminal_takes_escapes() { return environment_variable("TERM") != "dumb"; }

std::string printable(std::string_view text) {
  std::string shown;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (character == '\t') {
      shown += "    ";
    } else if (byte < 0x20) {
      shown += {'\xE2', '\x90', static_cast<char>(0x80 + byte)};  // U+2400 and on.
    } else if (byte >= 0x80 && byte < 0xA0 && shown.ends_with('\xC2')) {
      shown.replace(shown.size() - 1, 1, "\uFFFD");  // The controls U+0080 to U+009F have no pictures.
    } else {
      shown += character;
    }
  }
  return shown;
}

Painter::Painter(ColorChoice choice)
    : colored_(choice == ColorChoice::Auto ? terminal_wants_color() : choice == ColorChoice::Always) {}

std::string Painter::operator()(Style style, std::string_view text) const {
  static constexpr std::array kCodes = {"0", "1", "2", "1;31", "1;33", "1;34", "36", "1;32"};
  if (!colored_ || style == Style::Plain) return printable(text);
  return std::string("\x1B[") + kCodes[static_cast<std::size_t>(style)] + "m" + printable(text) + "\x1B[0m";
}

}  // namespace tensorls::server
