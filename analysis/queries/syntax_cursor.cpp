#include "analysis/queries/syntax_cursor.h"

#include <algorithm>

#include "grammar/characters.h"

namespace tensorls::queries {
namespace {

// Decorators lie before their definition, and annotations after their parameter.
bool outgrows_range(const Node& node) {
  return node.is(NodeKind::FunctionDef) || node.is(NodeKind::ClassDef) || node.is(NodeKind::Group) ||
         node.is(NodeKind::Parameter) || node.is(NodeKind::Block);
}

}  // namespace

Cursor::Cursor(File file) : file_(std::move(file)), path_{{&file_->body(0), &file_->body(0).block()}} {}

Cursor Cursor::at(File file, std::uint32_t offset) {
  Cursor cursor(std::move(file));
  cursor.descend_to(offset);
  return cursor;
}

Cursor Cursor::near(File file, std::uint32_t offset) {
  const auto is_in_name = [&](std::uint32_t at) {
    return grammar::kNameCharacters.contains(grammar::char_at(file->source().text(), at));
  };
  const bool is_after_name = offset > 0 && !is_in_name(offset) && is_in_name(offset - 1);
  return at(std::move(file), is_after_name ? offset - 1 : offset);
}

void Cursor::enter(const Node& child) {
  if (!child.is(NodeKind::BodyReference)) return path_.push_back({path_.back().body, &child});
  const Body& body = file_->body(static_cast<std::size_t>(child.integer));
  path_.push_back({&body, &body.block()});
}

bool Cursor::descend_to(std::uint32_t offset) {
  for (const Node& child : node().children()) {
    const bool holds = child.present() && range_of(child).contains(offset);
    if (!holds && !outgrows_range(child)) continue;
    enter(child);
    if (descend_to(offset) || holds) return true;
    path_.pop_back();
  }
  return false;
}

Location Cursor::name_location() const {
  if (is(NodeKind::FunctionDef) || is(NodeKind::ClassDef)) return {file_, range_of(node()[0])};
  if (is_top_level()) return {file_, {}};
  ByteRange name = range();
  if (is(NodeKind::Attribute)) {
    const std::string& text = file_->source().text();
    for (name.begin = name.end; name.begin > 0 && grammar::kNameCharacters.contains(text[name.begin - 1]);)
      --name.begin;
  }
  return {file_, name};
}

Cursor Cursor::operator[](std::size_t child) const {
  Cursor result = *this;
  result.enter(node()[child]);
  return result;
}

Cursor Cursor::block() const { return is_top_level() ? *this : (*this)[node().child_count - 1]; }

Cursor Cursor::parent() const {
  Cursor result = *this;
  if (!is_top_level()) result.path_.pop_back();
  return result;
}

std::size_t Cursor::index() const {
  if (is_top_level()) return 0;
  const Place& above = path_[path_.size() - 2];
  if (above.body != path_.back().body) return above.node->child_count - 1;
  return static_cast<std::size_t>(&node() - above.node->children().data());
}

std::optional<Cursor> Cursor::enclosing(NodeKind kind) const {
  Cursor result = *this;
  while (!result.is(kind)) {
    if (result.is_top_level()) return std::nullopt;
    result.path_.pop_back();
  }
  return result;
}

Cursor Cursor::outermost_statement() const {
  Cursor result = *this;
  result.path_.resize(std::min<std::size_t>(path_.size(), 2));
  return result;
}

void Cursor::walk(FunctionRef<bool(const Cursor&)> visit) const { Cursor(*this).walk_in_place(visit); }

void Cursor::walk_in_place(FunctionRef<bool(const Cursor&)> visit) {
  for (const Node& child : node().children()) {
    enter(child);
    if (visit(*this)) walk_in_place(visit);
    path_.pop_back();
  }
}

std::optional<Cursor> class_around(const Cursor& function) {
  Cursor outer = function.parent();
  while (!outer.is_top_level() && !outer.is(NodeKind::FunctionDef) && !outer.is(NodeKind::ClassDef))
    outer = outer.parent();
  return outer.is(NodeKind::ClassDef) ? std::optional(outer) : std::nullopt;
}

bool has_decorator(const Cursor& function, std::string_view name) {
  return function.is(NodeKind::FunctionDef) &&
         std::ranges::any_of(function.node()[1].children(),
                             [&](const Node& decorator) { return decorator.name.text() == name; });
}

}  // namespace tensorls::queries
