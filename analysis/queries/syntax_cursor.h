#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/diagnostics/diagnostic.h"
#include "analysis/interpreter/function_ref.h"
#include "analysis/values/value.h"

namespace tensorls::queries {

using File = std::shared_ptr<const SyntaxTree>;

// A node, with the nodes around it. It keeps its file alive.
class Cursor {
 public:
  explicit Cursor(File file);  // At the top-level block.
  // The innermost node that holds the offset.
  static Cursor at(File file, std::uint32_t offset);
  // Likewise, but just after a name it is that name's node.
  static Cursor near(File file, std::uint32_t offset);

  const File& file() const { return file_; }
  const Node& node() const { return *path_.back().node; }
  const Node* operator->() const { return &node(); }
  bool is(NodeKind kind) const { return node().is(kind); }
  bool is_top_level() const { return path_.size() == 1; }
  ByteRange range() const { return range_of(node()); }
  ByteRange range_of(const Node& in_same_body) const { return path_.back().body->range(in_same_body); }
  std::string_view text() const { return file_->source().slice(range()); }
  // Of the name alone, in a definition or an attribute.
  Location name_location() const;

  Cursor operator[](std::size_t child) const;
  Cursor block() const;       // Of a function or class. The top level is its own.
  Cursor parent() const;      // The top level is its own.
  std::size_t index() const;  // Among its parent's children.
  std::optional<Cursor> enclosing(NodeKind kind) const;
  Cursor outermost_statement() const;

  // Visits the nodes below this one, and those below each for which `visit` is true.
  void walk(FunctionRef<bool(const Cursor&)> visit) const;

 private:
  void enter(const Node& child);
  bool descend_to(std::uint32_t offset);
  void walk_in_place(FunctionRef<bool(const Cursor&)> visit);

  File file_;
  std::vector<Place> path_;
};

using Cursors = std::vector<Cursor>;

// The class of which the function is a method.
std::optional<Cursor> class_around(const Cursor& function);
bool has_decorator(const Cursor& function, std::string_view name);

}  // namespace tensorls::queries
