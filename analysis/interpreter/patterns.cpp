// The `match` statement.

#include <algorithm>

#include "analysis/interpreter/evaluate.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/iteration.h"
#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"

namespace tensorls {
namespace {

Value matches(Run& run, const Node& pattern, const Value& subject);

// Whether `each` holds for every index below `count`, asking no further than the first that fails.
Value all_hold(Run& run, std::size_t count, FunctionRef<Value(std::size_t)> each, std::size_t index = 0) {
  if (index == count) return Value::boolean(true);
  return branch(
      run, each(index), [&] { return all_hold(run, count, each, index + 1); },
      [] { return Value::boolean(false); });
}

Value if_found(Run& run, const Node& pattern, const Value& found) {
  return branch(
      run, presence(run.world, found), [&] { return matches(run, pattern, if_present(run.world, found)); },
      [] { return Value::boolean(false); });
}

// Binds every name in the pattern, of which nothing can be told.
Value may_match(Run& run, const Node& pattern, const Value& subject) {
  const bool binds =
      pattern.is(NodeKind::MatchAs) || pattern.is(NodeKind::MatchStar) || pattern.is(NodeKind::DoubleStarred);
  if (binds) assign(run, pattern.children().back(), derived(run.world, subject), false);
  for (const Node& part : pattern.children()) may_match(run, part, subject);
  return undecided(run.world);
}

// Whether a value that is no tuple, list or dict may be a sequence or a mapping all the same.
bool may_be_container(Run& run, const Value& subject) {
  if (!has_layout(subject, Layout::Instance)) return subject.is(Kind::Unknown);
  const Object* type = subject.object->type;
  return type == nullptr || type->class_info->has_unknown_base || type->class_info->partly_catalogued ||
         class_member(run, type, "__getitem__"_name).present();
}

Value matches_sequence(Run& run, const Node& pattern, const Value& subject) {
  World& world = run.world;
  const Value sequence = has_layout(subject, Layout::Set) ? Value{} : sequence_of(world, subject);
  if (!sequence.present()) {
    const bool might_be = subject.is(Kind::Range) || may_be_container(run, subject);
    return might_be ? may_match(run, pattern, subject) : Value::boolean(false);
  }
  if (!sequence.sequence->exact()) return may_match(run, pattern, subject);
  const Values items = sequence.items();
  const std::span<const Node> parts = pattern.children();
  const auto star =
      static_cast<std::size_t>(std::ranges::find(parts, NodeKind::MatchStar, &Node::kind) - parts.begin());
  if (star < parts.size() ? items.size() + 1 < parts.size() : items.size() != parts.size())
    return Value::boolean(false);
  return all_hold(run, parts.size(), [&](std::size_t index) {
    if (index != star)
      return matches(run, parts[index], items[index < star ? index : items.size() + index - parts.size()]);
    assign(run, parts[star][0],
           container(world, Layout::List, tuple(world, items.subspan(star, items.size() + 1 - parts.size()))),
           false);
    return Value::boolean(true);
  });
}

Value matches_mapping(Run& run, const Node& pattern, const Value& subject) {
  World& world = run.world;
  if (!has_layout(subject, Layout::Dict)) {
    return may_be_container(run, subject) ? may_match(run, pattern, subject) : Value::boolean(false);
  }
  Value rest = world.heap.content(subject.object);
  return all_hold(run, pattern.child_count, [&](std::size_t index) {
    const Node& part = pattern[index];
    if (!part.is(NodeKind::Pair)) {
      assign(run, part[0], container(world, Layout::Dict, rest), false);
      return Value::boolean(true);
    }
    const Value key = evaluate(run, part[0]);
    const Value found = dict_find(world, rest, key);
    rest = dict_store(world, rest, key, {});
    return if_found(run, part[1], found);
  });
}

Value matches_class(Run& run, const Node& pattern, const Value& subject) {
  const Value type = evaluate(run, pattern[0]);
  return all_hold(run, pattern.child_count, [&](std::size_t index) {
    if (index == 0) return is_instance(run, subject, type);
    const Node& part = pattern[index];
    if (part.is(NodeKind::Keyword)) return if_found(run, part[0], find_attribute(run, subject, part.name));
    const Value names = find_attribute(run, type, "__match_args__"_name);
    if (names.is(Kind::Tuple) && index <= names.items().size() && names.items()[index - 1].is(Kind::Str)) {
      return if_found(run, part, find_attribute(run, subject, names.items()[index - 1].name()));
    }
    const bool is_builtin =
        has_layout(type, Layout::Class) && identical(type, builtin(run, type.object->class_info->name));
    return is_builtin ? matches(run, part, subject) : may_match(run, part, subject);
  });
}

Value matches_one(Run& run, const Node& pattern, const Value& subject) {
  switch (pattern.kind) {
    case NodeKind::MatchValue: {
      const bool is_singleton =
          pattern[0].is(NodeKind::None) || pattern[0].is(NodeKind::True) || pattern[0].is(NodeKind::False);
      return truth(run, binary(run, is_singleton ? Operator::Is : Operator::Equal, subject,
                               evaluate(run, pattern[0])));
    }
    case NodeKind::MatchAs: {
      const Value test = pattern[0].present() ? matches(run, pattern[0], subject) : Value::boolean(true);
      if (!test.is_false()) assign(run, pattern[1], subject, false);
      return test;
    }
    case NodeKind::MatchOr:
      return negation(all_hold(run, pattern.child_count, [&](std::size_t index) {
        return negation(matches(run, pattern[index], subject));
      }));
    case NodeKind::MatchSequence:
      return matches_sequence(run, pattern, subject);
    case NodeKind::MatchMapping:
      return matches_mapping(run, pattern, subject);
    case NodeKind::MatchClass:
      return matches_class(run, pattern, subject);
    default:
      return may_match(run, pattern, subject);
  }
}

Value matches(Run& run, const Node& pattern, const Value& subject) {
  const Value test =
      for_each_alternative(run, subject, [&](const Value& one) { return matches_one(run, pattern, one); });
  return test.is(Kind::Bool) || test.is(Kind::Test) ? test : undecided(run.world);
}

void try_cases(Run& run, const Node& subject_node, const Value& subject, std::span<const Node> cases) {
  if (cases.empty() || !run.alive) return;
  const Node& first = cases.front();
  if (!first.is(NodeKind::Case)) return try_cases(run, subject_node, subject, cases.subspan(1));
  const Value test = branch(
      run, matches(run, first[0], subject),
      [&] { return first[1].present() ? evaluate_condition(run, first[1]) : Value::boolean(true); },
      [] { return Value::boolean(false); });
  branch_on(
      run, subject_node, test,
      [&] {
        execute(run, first[2]);
        return Value{};
      },
      [&] {
        try_cases(run, subject_node, subject, cases.subspan(1));
        return Value{};
      });
}

}  // namespace

void execute_match(Run& run, const Node& statement) {
  try_cases(run, statement[0], evaluate(run, statement[0]), statement.children().subspan(1));
}

}  // namespace tensorls
