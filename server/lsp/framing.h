#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tensorls::server {

// After it, nothing tells where the next message starts.
class FramingError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Cuts a stream of bytes into the bodies of its messages.
class FrameReader {
 public:
  static constexpr std::size_t kMaxHeaderBytes = 8192;
  static constexpr std::size_t kMaxBodyBytes = std::size_t{128} << 20;

  void feed(std::string_view bytes);
  std::optional<std::string> next();  // Nothing until a message is whole. Throws FramingError.

 private:
  std::string buffer_;
  std::size_t consumed_ = 0;
};

std::string frame(std::string_view body);

}  // namespace tensorls::server
