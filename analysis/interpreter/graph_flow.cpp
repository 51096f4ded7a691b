#include "analysis/interpreter/graph_flow.h"

#include <algorithm>

#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/modules/module_loader.h"

namespace tensorls {
namespace {

enum class FirstUse : std::uint8_t { None, Read, Other };

bool has_name(const Node& node, Name name) {
  if (node.name == name && (node.is(NodeKind::Identifier) || node.is(NodeKind::Attribute))) return true;
  return std::ranges::any_of(node.children(), [&](const Node& child) { return has_name(child, name); });
}

bool reads(const Node& expression, Name variable) {
  if (expression.is(NodeKind::Identifier)) return expression.name == variable;
  const auto children = expression.children();
  const auto binds = [&](const Node& child) {
    return child.is(NodeKind::Clause) && has_name(child[0], variable);
  };
  if (expression.is(NodeKind::Lambda) || std::ranges::any_of(children, binds)) return false;
  return std::ranges::any_of(children, [&](const Node& child) { return reads(child, variable); });
}

// The part of a statement that is evaluated before it binds anything.
const Node* first_part(const Node& statement) {
  switch (statement.kind) {
    case NodeKind::Assign:
    case NodeKind::If:
    case NodeKind::While:
    case NodeKind::ExpressionStatement:
    case NodeKind::Return:
      return &statement[0];
    case NodeKind::For:
      return &statement[1];
    default:
      return &statement;
  }
}

// Read only where that is certain.
FirstUse first_use(std::span<const Node> statements, Name variable) {
  for (const Node& statement : statements) {
    const Node& part = *first_part(statement);
    if ((&part != &statement || statement.is(NodeKind::AugmentedAssign)) && reads(part, variable))
      return FirstUse::Read;
    const bool jumps = statement.is(NodeKind::Return) || statement.is(NodeKind::Raise) ||
                       statement.is(NodeKind::Break) || statement.is(NodeKind::Continue);
    if (jumps || has_name(statement, variable)) return FirstUse::Other;
  }
  return FirstUse::None;
}

// Nothing if `statement` does not lie below `node`.
std::optional<FirstUse> use_after(const Node& node, const Node& statement, Name variable) {
  if (&node == &statement) return FirstUse::None;
  const auto children = node.children();
  for (std::size_t i = 0; i < children.size(); ++i) {
    const auto use = use_after(children[i], statement, variable);
    if (!use) continue;
    if (*use != FirstUse::None) return use;
    if (node.is(NodeKind::FunctionDef)) return FirstUse::Other;
    return node.is(NodeKind::Block) ? first_use(children.subspan(i + 1), variable) : use;
  }
  return std::nullopt;
}

const Object* mailbox(const Run& run) { return run.session.loader.natives().object; }

Value value_of(const std::vector<Slot>& variables, Name name) {
  const auto found = std::ranges::find(variables, name, &Slot::name);
  return found == variables.end() ? Value{} : found->value;
}

}  // namespace

GraphFlow::GraphFlow(Run& run, const Node& statement) : run_(run), statement_(statement) { take_judge(); }

Value GraphFlow::take_judge() {
  if (!run_.frame->is_users()) return {};
  Heap& heap = run_.world.heap;
  const Value judge = heap.get(mailbox(run_), "flow_judge"_name);
  if (judge.present()) heap.set(mailbox(run_), "flow_judge"_name, {});
  return judge.is(Kind::Object) ? judge : Value{};
}

void GraphFlow::ask(Name question, std::initializer_list<Value> arguments) {
  if (!run_.alive) return;
  const AtNode at(run_, statement_[statement_.is(NodeKind::For) ? 1 : 0]);
  guarded(run_, [&] { return call_special(run_, judge_, question, arguments); });
}

bool GraphFlow::is_read_afterwards(Name variable) const {
  return use_after(run_.frame->body->block(), statement_, variable) == FirstUse::Read;
}

void GraphFlow::if_statement(FunctionRef<void()> both_arms) {
  judge_ = take_judge();
  if (!judge_.present()) return both_arms();
  start_ = run_.world.heap.mark();
  both_arms();
  run_.world.heap.release(start_);
  if (!ends_[0] || !ends_[1]) return;
  for (const Name name : written_) {
    if (!is_read_afterwards(name)) continue;
    const Value first = value_of(*ends_[0], name);
    const Value second = value_of(*ends_[1], name);
    if (first.present() && second.present()) {
      ask("branches"_name, {Value::string(name), first, second});
    } else {
      ask("one_branch"_name, {Value::string(name)});
    }
  }
}

void GraphFlow::arm(bool truth, FunctionRef<void()> block) {
  block();
  if (!judge_.present() || !run_.alive) return;
  const Heap& heap = run_.world.heap;
  const auto variables = heap.slots(run_.frame->scope);
  ends_[truth ? 0 : 1].emplace(variables.begin(), variables.end());
  for (const Heap::Change& change : heap.changes_since(start_)) {
    if (change.object == run_.frame->scope && std::ranges::find(written_, change.name) == written_.end())
      written_.push_back(change.name);
  }
}

void GraphFlow::loop_pass(FunctionRef<void()> body) {
  const Value judge = take_judge();
  if (judge_.present() || !judge.present()) {
    body();
    take_judge();
    return;
  }
  judge_ = judge;
  Heap& heap = run_.world.heap;
  start_ = heap.mark();
  body();
  const Heap::Changes changes = heap.changes_since(start_);
  heap.release(start_);
  judge_pass(changes);
}

void GraphFlow::judge_pass(const Heap::Changes& changes) {
  const bool is_for = statement_.is(NodeKind::For);
  const Node& body = statement_[is_for ? 2 : 1];
  const Value has_invariants = Value::boolean(has_name(body, "set_loop_options"_name));
  for (const Heap::Change& change : changes) {
    const Value now = run_.world.heap.current(change);
    if (change.object->layout == Layout::List && change.name.empty() && change.before.present()) {
      ask("list_changed"_name, {change.before, now});
    }
    if (change.object != run_.frame->scope || !change.before.present() || !now.present()) continue;
    const bool is_carried = has_name(statement_[0], change.name)
                                ? !is_for
                                : first_use(body.children(), change.name) == FirstUse::Read;
    if (is_carried || is_read_afterwards(change.name))
      ask("loop_variable"_name, {Value::string(change.name), change.before, now, has_invariants});
  }
}

void note_lasting_update(Run& run, const Value& old) {
  if (!run.frame->is_users() || !(old.is_int() || old.is(Kind::Float))) return;
  const Value tracer = run.world.heap.get(mailbox(run), "tracer"_name);
  if (tracer.is(Kind::Object)) call_special(run, tracer, "number_updated"_name);
}

}  // namespace tensorls
