#include "analysis/modules/code_hash.h"

#include <algorithm>

#include "analysis/values/arena.h"

namespace tensorls {
namespace {

// Leaves out blank lines, and the spaces that stood before a comment.
std::uint64_t hash_lines(std::uint64_t hash, std::string_view text) {
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
    if (!line.empty()) hash = mix(hash, std::hash<std::string_view>()(line));
  }
  return hash;
}

std::uint64_t hash_code(std::uint64_t hash, const SyntaxTree& tree, ByteRange range) {
  const std::span<const ByteRange> comments = tree.comments();
  for (auto comment = std::ranges::lower_bound(comments, range.begin, {}, &ByteRange::begin);
       comment != comments.end() && comment->begin < range.end; ++comment) {
    hash = hash_lines(hash, tree.source().slice({range.begin, comment->begin}));
    range.begin = std::min(comment->end, range.end);
  }
  return hash_lines(hash, tree.source().slice(range));
}

}  // namespace

std::uint64_t hash_code_around(std::uint64_t hash, const SyntaxTree& tree, ByteRange range,
                               std::span<const ByteRange> bodies) {
  std::uint32_t begin = range.begin;
  for (const ByteRange& body : bodies) {
    hash = hash_code(hash, tree, {begin, std::max(begin, body.begin)});
    begin = std::max(begin, body.end);
  }
  return hash_code(hash, tree, {begin, std::max(begin, range.end)});
}

bool read_the_same(const Body& one, const Body& other) {
  // The unit's hash covers structure and telling comments.
  const auto fingerprint = [](const Body& body) {
    return hash_code(body.unit->hash, *body.tree, extent_of(body));
  };
  return one.unit == other.unit || fingerprint(one) == fingerprint(other);
}

}  // namespace tensorls
