#pragma once

#include <optional>
#include <string>

#include "analysis/queries/syntax_cursor.h"

// What is being typed at an offset, in a statement that may not parse yet. The cursors lie in a copy of the
// file in which it does, with the same text up to the dot or bracket.
namespace tensorls::queries {

struct TypedMember {
  Cursor owner;
  ByteRange name;  // So far. It may be empty.
};

struct TypedCall {
  Cursor callee;
  std::size_t positional_count = 0;   // Of the arguments before this one.
  std::vector<std::string> keywords;  // Likewise.
  std::string keyword;                // Of this one.
};

// Where the name after a dot lies, judging by the characters alone.
std::optional<ByteRange> name_after_dot(std::string_view text, std::uint32_t offset);
std::optional<TypedMember> member_being_typed(const File& file, std::uint32_t offset);
std::optional<TypedCall> call_being_typed(const File& file, std::uint32_t offset);

}  // namespace tensorls::queries
