#pragma once

#include <cstdint>
#include <span>

#include "grammar/syntax_tree.h"

// Hashes of code as it is spelled, since messages quote it. Ordinary comments, blank lines and positions make
// no difference.
namespace tensorls {

// Leaves out `bodies`, which are in order.
std::uint64_t hash_code_around(std::uint64_t hash, const SyntaxTree& tree, ByteRange range,
                               std::span<const ByteRange> bodies);
inline ByteRange extent_of(const Body& body) { return body.range(body.block()); }
bool read_the_same(const Body& one, const Body& other);

}  // namespace tensorls
