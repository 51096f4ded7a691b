#include "analysis/interpreter/members.h"

#include "analysis/interpreter/faults.h"

namespace tensorls {
namespace {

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

}  // namespace tensorls
