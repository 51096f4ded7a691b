#pragma once

#include <exception>
#include <string>
#include <utility>

#include "grammar/syntax_tree.h"

namespace tensorls::grammar {

inline constexpr std::size_t kMaxFileBytes = std::size_t{10} << 20;
inline constexpr std::size_t kMaxStatementTokens = 250'000;
inline constexpr std::size_t kMaxBracketDepth = 200;  // As in CPython.
inline constexpr std::size_t kMaxFormatDepth = 40;    // Replacement fields within one another.
inline constexpr std::size_t kMaxStringBytes = 4096;
inline constexpr std::size_t kMaxErrors = 500;  // For one file.

// Abandons the statement or header that is being read.
struct SyntaxFailure : std::exception {
  explicit SyntaxFailure(SyntaxError cause) : error(std::move(cause)) {}
  const char* what() const noexcept override { return error.message.c_str(); }

  SyntaxError error;
};

[[noreturn]] inline void fail(ByteRange range, std::string message) {
  throw SyntaxFailure({range, std::move(message), false});
}

[[noreturn]] inline void fail_at_limit(ByteRange range, std::string message) {
  throw SyntaxFailure({range, std::move(message), true});
}

[[noreturn]] inline void fail_too_deep(ByteRange range) {
  fail_at_limit(range, "this code is nested or chained beyond the limit of " +
                           std::to_string(kMaxSyntaxDepth) + " levels, and is not analysed");
}

inline std::string_view slice(std::string_view text, ByteRange range) {
  return text.substr(range.begin, range.end - range.begin);
}

}  // namespace tensorls::grammar
