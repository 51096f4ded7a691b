#include "analysis/entries/quick_fixes.h"

#include <algorithm>

#include "analysis/interpreter/faults.h"

namespace tensorls {
namespace {

// The variables of the innermost function, or of the top level, around an offset. Assigning to any other
// name there would hide it.
class Variables {
 public:
  Variables(const SyntaxTree& file, std::uint32_t offset) : file_(file), offset_(offset) {
    scan_scope(file.body(0), file.body(0).block());
  }

  bool has(Name name) const { return std::ranges::count(names_, name) > 0; }

 private:
  void scan_scope(const Body& body, const Node& scope) {
    names_.clear();
    Place inner;
    for (const Node& child : scope.children()) scan(body, child, inner);
    if (inner) scan_scope(*inner.body, *inner.node);
  }

  void scan(const Body& body, const Node& node, Place& inner) {
    if (node.is(NodeKind::FunctionDef) || node.is(NodeKind::ClassDef) || node.is(NodeKind::Lambda)) {
      const ByteRange range = body.range(node);
      if (range.begin <= offset_ && offset_ < range.end) inner = {&body, &node};
      return;
    }
    if (node.is(NodeKind::BodyReference)) {
      const Body& own = file_.body(static_cast<std::size_t>(node.integer));
      return scan(own, own.block(), inner);
    }
    if (node.is(NodeKind::Parameter) && node.name != "self"_name) names_.push_back(node.name);
    if (node.is(NodeKind::For) || node.is(NodeKind::AnnotatedAssign)) add_target(node[0]);
    // `F = nn.functional` names a module.
    if (node.is(NodeKind::Assign) && !node[0].is(NodeKind::Attribute)) {
      for (const Node& target : node.children().subspan(1)) add_target(target);
    }
    for (const Node& child : node.children()) scan(body, child, inner);
  }

  void add_target(const Node& target) {
    if (target.is(NodeKind::Identifier)) names_.push_back(target.name);
    if (!target.is(NodeKind::Tuple) && !target.is(NodeKind::List)) return;
    for (const Node& part : target.children()) add_target(part);
  }

  const SyntaxTree& file_;
  std::uint32_t offset_;
  std::vector<Name> names_;
};

bool is_method_call(const Node& node) { return node.is(NodeKind::Call) && node[0].is(NodeKind::Attribute); }

// The `x` of `x.to(d)` and of `x.at[i].set(v)`.
const Node& receiver_in(const Node& method_call) {
  const Node& owner = method_call[0][0];
  const bool is_indexed_update =
      owner.is(NodeKind::Subscript) && owner[0].is(NodeKind::Attribute) && owner[0].name == "at"_name;
  return is_indexed_update ? owner[0][0] : owner;
}

std::vector<Fix> assign_result(const Place& place) {
  if (!is_method_call(*place.node)) return {};
  const Node& variable = receiver_in(*place.node);
  const std::uint32_t start = place.body->range(*place.node).begin;
  if (!variable.is(NodeKind::Identifier) || !Variables(*place.body->tree, start).has(variable.name))
    return {};
  // An assignment cannot stand within brackets.
  const std::string_view before = place.body->tree->source().slice({0, start});
  if (const std::size_t last = before.find_last_not_of(" \t\r\n");
      last != std::string_view::npos && before[last] == '(')
    return {};
  const std::string name(source_of({place.body, &variable}));
  return {{"Assign the result to `" + name + "`", {start, start}, name + " = "}};
}

std::vector<Fix> rename_member(const Place& attribute, std::string_view name) {
  const std::string_view written = attribute.node->name.text();
  if (name.empty() || !attribute.node->is(NodeKind::Attribute) || !source_of(attribute).ends_with(written))
    return {};
  const std::uint32_t end = attribute.body->range(*attribute.node).end;
  const auto begin = static_cast<std::uint32_t>(end - written.size());
  return {{"Change to `" + std::string(name) + "`", {begin, end}, std::string(name)}};
}

// The name in a closing "did you mean 'name'?", if the message is about `member`. Otherwise empty.
std::string_view suggestion_for(Name member, std::string_view message) {
  constexpr std::string_view kQuestion = "; did you mean ";
  constexpr std::string_view kPunctuation = "'`?";
  const std::size_t at = message.rfind(kQuestion);
  if (at == std::string_view::npos) return {};
  const std::string_view complaint = message.substr(0, at);
  if (!complaint.substr(0, complaint.find_last_not_of(kPunctuation) + 1).ends_with(member.text())) return {};
  std::string_view rest = message.substr(at + kQuestion.size());
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(kPunctuation)));
  return rest.substr(0, rest.find_first_of(kPunctuation));
}

}  // namespace

std::vector<Fix> quick_fixes(const Fault& fault) {
  const std::string_view code = fault.rule->code;
  const Node& node = *fault.place.node;
  if (code == "discarded-result") return assign_result(fault.place);
  if (code == "non-contiguous-view" && is_method_call(node) && node[0].name == "view"_name)
    return rename_member({fault.place.body, &node[0]}, "reshape");
  return rename_member(fault.place, suggestion_for(node.name, fault.message));
}

}  // namespace tensorls
