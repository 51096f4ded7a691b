#include "server/cli/fix_safety.h"

#include <algorithm>

namespace tensorls::server {
namespace {

bool is_in_place_method(std::string_view name) { return name.ends_with('_') && !name.ends_with("__"); }

// Looks in one body for a write to the value that is made at an offset, or to a variable made from it.
class WriteSearch {
 public:
  WriteSearch(const Body& body, std::uint32_t offset) : body_(body), offset_(offset) {}

  bool finds_write(const Node& node) {
    return is_write(node) ||
           std::ranges::any_of(node.children(), [&](const Node& child) { return finds_write(child); });
  }

 private:
  bool is_write(const Node& node) {
    switch (node.kind) {
      case NodeKind::Assign:
        return std::ranges::any_of(node.children().subspan(1),
                                   [&](const Node& target) { return assigns_item(target, node[0]); });
      case NodeKind::AnnotatedAssign:
        return assigns_item(node[0], node[2]);
      case NodeKind::For:
      case NodeKind::NamedExpression:
        return assigns_item(node[0], node[1]);
      case NodeKind::AugmentedAssign:
        return may_share(node[0]);
      case NodeKind::Keyword:
        return node.name == "out"_name && may_share(node[0]);
      case NodeKind::Call:
        return writes_in_place(node);
      default:
        return false;
    }
  }

  std::string_view text(const Node& node) const { return body_.tree->source().slice(body_.range(node)); }

  // Arithmetic makes a new tensor; any method or index may give a view.
  bool may_share(const Node& node) const {
    if (std::ranges::count(variables_, text(node)) > 0) return true;
    if (node.is(NodeKind::Attribute) && body_.range(node).contains(offset_)) return true;
    if (node.is(NodeKind::Tuple)) return any_may_share(node);
    const bool derives =
        node.is(NodeKind::Attribute) || node.is(NodeKind::Subscript) || node.is(NodeKind::Call);
    return derives && may_share(node[0]);
  }

  bool any_may_share(const Node& parent) const {
    return std::ranges::any_of(parent.children(), [&](const Node& part) { return may_share(part); });
  }

  // Otherwise remembers the variables that the value goes to.
  bool assigns_item(const Node& target, const Node& value) {
    if (target.is(NodeKind::Subscript)) return may_share(target);
    if (target.is(NodeKind::Tuple)) {
      return std::ranges::any_of(target.children(),
                                 [&](const Node& part) { return assigns_item(part, value); });
    }
    if (may_share(value)) variables_.push_back(text(target));
    return false;
  }

  // Both `x.zero_()` and `nn.init.zeros_(x)`.
  bool writes_in_place(const Node& call) const {
    return is_in_place_method(call[0].name.text()) && any_may_share(call);
  }

  const Body& body_;
  std::uint32_t offset_;
  std::vector<std::string_view> variables_;
};

bool is_written_through(const SyntaxTree& file, std::uint32_t offset) {
  for (std::size_t index = 0; index < file.body_count(); ++index) {
    const Body& body = file.body(index);
    if (WriteSearch(body, offset).finds_write(body.block())) return true;
  }
  return false;
}

}  // namespace

bool has_safe_fix(const Diagnostic& diagnostic) {
  if (diagnostic.fixes.empty() || diagnostic.rule->code != "non-contiguous-view") return false;
  // `reshape` copies where `view` fails, and a write to the copy would be lost without a sign.
  return !is_written_through(*diagnostic.location.file, diagnostic.fixes.front().range.begin);
}

}  // namespace tensorls::server
