#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/source_text.h"
#include "grammar/syntax.h"

namespace tensorls {

// No node lies deeper than this within its file, so that walking a tree may recurse.
inline constexpr std::size_t kMaxSyntaxDepth = 400;

// The nodes of a module's top level, or of the body of one outermost function or method.
// Versions of a file share the units that an edit left alone.
struct Unit {
  std::vector<Node> nodes;  // nodes[0] is the Block.
  std::uint64_t hash = 0;   // Of the structure and of shape and type comments; never of positions.
};

class SyntaxTree;

// A unit at its place in one version of a file.
struct Body {
  const SyntaxTree* tree = nullptr;
  std::shared_ptr<const Unit> unit;
  std::uint32_t offset = 0;
  std::uint32_t index = 0;  // Among the bodies of the tree.

  const Node& block() const { return unit->nodes.front(); }
  ByteRange range(const Node& node) const { return {offset + node.begin, offset + node.end}; }
};

struct SyntaxError {
  ByteRange range;
  std::string message;
  bool exceeds_limit = false;  // The code may be valid, but is too large or too deep to read.
};

// Immutable, and safe to share between threads.
class SyntaxTree {
 public:
  virtual ~SyntaxTree() = default;

  virtual const std::string& path() const = 0;
  virtual const SourceText& source() const = 0;
  virtual std::size_t body_count() const = 0;
  virtual const Body& body(std::size_t index) const = 0;  // Body 0 is the top level.
  virtual std::span<const SyntaxError> errors() const = 0;
  virtual std::span<const ByteRange> comments() const = 0;  // In order, each from its `#`.
};

// `text` is UTF-8 with any line endings.
std::shared_ptr<const SyntaxTree> parse(std::string path, std::string text);

// For imported code, of which little is ever called: a function's body is parsed when it is first asked
// for, and errors() is empty.
std::shared_ptr<const SyntaxTree> parse_on_demand(std::string path, std::string text);

// Parses successive versions of one document, reusing what did not change. For one thread at a time.
class IncrementalParser {
 public:
  explicit IncrementalParser(std::string path);
  ~IncrementalParser();

  std::shared_ptr<const SyntaxTree> parse(std::string text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tensorls
