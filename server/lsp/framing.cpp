#include "server/lsp/framing.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "server/text.h"

namespace tensorls::server {
namespace {

constexpr std::string_view kHeaderEnd = "\r\n\r\n";

std::size_t content_length(std::string_view header) {
  constexpr std::string_view kField = "content-length:";
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  for (const std::string_view line : non_empty_lines(header)) {
    if (!std::ranges::equal(line.substr(0, kField.size()), kField, {}, lower)) continue;
    const std::string_view digits = trim_spaces(line.substr(kField.size()));
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
    if (error != std::errc{} || end != digits.data() + digits.size()) {
      throw FramingError("Content-Length is not a length");
    }
    if (length > FrameReader::kMaxBodyBytes) {
      throw FramingError("a message is larger than " + std::to_string(FrameReader::kMaxBodyBytes >> 20) +
                         " MiB");
    }
    return length;
  }
  throw FramingError("a message has no Content-Length");
}

}  // namespace

void FrameReader::feed(std::string_view bytes) {
  buffer_.erase(0, consumed_);
  consumed_ = 0;
  buffer_.append(bytes);
}

std::optional<std::string> FrameReader::next() {
  const std::string_view unread = std::string_view(buffer_).substr(consumed_);
  const std::size_t header_size = unread.substr(0, kMaxHeaderBytes).find(kHeaderEnd);
  if (header_size == std::string_view::npos) {
    if (unread.size() >= kMaxHeaderBytes) throw FramingError("a message's header does not end");
    return std::nullopt;
  }
  const std::size_t body_begin = header_size + kHeaderEnd.size();
  const std::size_t length = content_length(unread.substr(0, header_size));
  if (unread.size() - body_begin < length) return std::nullopt;
  consumed_ += body_begin + length;
  return std::string(unread.substr(body_begin, length));
}

std::string frame(std::string_view body) {
  return ("Content-Length: " + std::to_string(body.size())).append(kHeaderEnd).append(body);
}

}  // namespace tensorls::server
