#include "analysis/interpreter/members.h"

#include <algorithm>
#include <numeric>

#include "analysis/interpreter/faults.h"

namespace tensorls {
namespace {

std::size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<std::size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : first) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == second[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

// The tensor's member that the current call or subscript is applied to, or null.
const Node* misused_member(const Run& run, NodeKind use) {
  const Frame& frame = *run.frame;
  if (frame.in_catalog() || frame.node == nullptr || !frame.node->is(use)) return nullptr;
  return &(*frame.node)[0] == frame.tensor_member ? frame.tensor_member : nullptr;
}

}  // namespace

Value refuse_call(Run& run) {
  const Node* member = misused_member(run, NodeKind::Call);
  if (member == nullptr) return raise_builtin(run, "TypeError"_name);
  return fail(run, "member-misuse",
              "`" + member->name.str() + "` is a property, not a method: leave out the call");
}

Value refuse_subscript(Run& run, const Value& object) {
  const Node* member = misused_member(run, NodeKind::Subscript);
  if (member == nullptr || !object.is(Kind::Method)) return raise_builtin(run, "TypeError"_name);
  const std::string name = member->name.str();
  return fail(run, "member-misuse", "`" + name + "` is a method: call it, as in `" + name + "(...)`");
}

Value refuse_write(Run& run, const Value& owner, Name property) {
  if (!has_layout(owner, Layout::Tensor) || run.frame->in_catalog())
    return raise_builtin(run, "AttributeError"_name);
  return fail(run, "member-misuse", "`" + property.str() + "` is a read-only property");
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> candidates) {
  std::string_view nearest;
  std::size_t least = std::min<std::size_t>(name.size() / 3 + 1, 3) + 1;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = edit_distance(name, candidate);
    if (distance >= least || distance >= name.size()) continue;
    nearest = candidate;
    least = distance;
  }
  return nearest;
}

}  // namespace tensorls
