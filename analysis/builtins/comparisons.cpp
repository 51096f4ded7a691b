#include "analysis/builtins/comparisons.h"

#include "analysis/builtins/containers.h"
#include "analysis/builtins/numbers.h"
#include "analysis/builtins/sequences.h"
#include "analysis/values/dict_items.h"

namespace tensorls::builtins {
namespace {

constexpr std::size_t kFewCandidates = 5;  // A longer chain of `or` teaches a later test nothing.

// Values of different families are never equal.
enum class Family : std::uint8_t {
  Other,
  Singleton,
  Number,
  Text,
  Bytes,
  Tuple,
  Slice,
  Range,
  List,
  Set,
  Dict
};

Family family_of(const Value& value) {
  if (is_number(value)) return Family::Number;
  if (is_text(value)) return Family::Text;
  if (has_layout(value, Layout::List)) return Family::List;
  if (has_layout(value, Layout::Set)) return Family::Set;
  if (has_layout(value, Layout::Dict)) return Family::Dict;
  switch (value.kind()) {
    case Kind::None:
    case Kind::Ellipsis:
    case Kind::NotImplemented:
      return Family::Singleton;
    case Kind::AnyBytes:
      return Family::Bytes;
    case Kind::Tuple:
      return Family::Tuple;
    case Kind::Slice:
      return Family::Slice;
    case Kind::Range:
      return Family::Range;
    default:
      return Family::Other;
  }
}

Value all_equal(Run& run, Values left, Values right) {
  Value test = Value::boolean(true);
  for (std::size_t i = 0; i < left.size() && !test.is_false(); ++i) {
    const Value equal = items_equal(run, left[i], right[i]);
    test = both(world_of(run), test, equal).weakened(std::max(test.provenance(), equal.provenance()));
  }
  return test;
}

bool have_same_gap(const Value& left, const Value& right) {
  if (left.sequence->size != right.sequence->size || left.sequence->gap_index != right.sequence->gap_index) {
    return false;
  }
  const Gap& first = *left.items()[left.sequence->gap_index].gap;
  const Gap& second = *right.items()[right.sequence->gap_index].gap;
  if (&first == &second) return true;
  const bool same_items = first.element.is(Kind::Int) ? identical(first.element, second.element)
                                                      : is_shape(left) && is_shape(right);
  return same_items && identical(first.length, second.length);
}

Value sequences_equal(Run& run, const Value& left, const Value& right) {
  World& world = world_of(run);
  const Value same_length = sizes_equal(world, length_of(world, left), length_of(world, right));
  if (same_length.is_false()) return same_length;
  if (left.sequence->exact() && right.sequence->exact()) return all_equal(run, left.items(), right.items());
  const auto tail_of = [](const Value& items) {
    return items.sequence->exact() ? items.items() : after_gap(items);
  };
  const std::size_t head = std::min(before_gap(left).size(), before_gap(right).size());
  const std::size_t tail = std::min(tail_of(left).size(), tail_of(right).size());
  Value test = both(world, same_length, all_equal(run, left.items().first(head), right.items().first(head)));
  test = both(world, test, all_equal(run, left.items().last(tail), right.items().last(tail)));
  const bool covers_one = (left.sequence->exact() && head + tail >= left.sequence->size) ||
                          (right.sequence->exact() && head + tail >= right.sequence->size);
  if (covers_one || have_same_gap(left, right)) return test;
  return both(world, test, open_comparison(world, Operator::Equal, left, right));
}

Value order_sequences(Run& run, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  const std::size_t shared = std::min(before_gap(left).size(), before_gap(right).size());
  for (std::size_t i = 0; i < shared; ++i) {
    const Value equal = items_equal(run, left.items()[i], right.items()[i]);
    if (equal.is_false()) return truth(run, binary(run, op, left.items()[i], right.items()[i]));
    if (!equal.is_true()) return open_comparison(world, op, left, right);
  }
  if (!left.sequence->exact() || !right.sequence->exact()) return open_comparison(world, op, left, right);
  return Value::boolean(holds(op, left.sequence->size, right.sequence->size));
}

Value is_subset(Run& run, const Value& left, const Value& right) {
  World& world = world_of(run);
  Value test = Value::boolean(true);
  for (const Value& item : left.items()) {
    test = both(world, test, item.is(Kind::Gap) ? undecided(world) : is_among(run, right, item));
    if (test.is_false()) break;
  }
  return test;
}

Value compare_sets(Run& run, Operator op, const Value& left, const Value& right) {
  if (op == Operator::LessEqual) return is_subset(run, left, right);
  if (op == Operator::GreaterEqual) return is_subset(run, right, left);
  const Value within = is_subset(run, left, right);
  const Value covers = is_subset(run, right, left);
  return both(world_of(run), op == Operator::Greater ? negation(within) : within,
              op == Operator::Less ? negation(covers) : covers);
}

Value is_subdict(Run& run, const Value& left, const Value& right) {
  World& world = world_of(run);
  Value test = Value::boolean(true);
  for (const DictEntry& entry : dict_entries(left)) {
    const bool is_certain = entry.key.present() && !may_be_absent(entry.value);
    const Value other = is_certain ? dict_find(world, right, entry.key) : Value{};
    if (is_certain && !other.present()) return Value::boolean(false);
    const bool is_open = !is_certain || may_be_absent(other);
    test = both(world, test, is_open ? undecided(world) : items_equal(run, entry.value, other));
    if (test.is_false()) break;
  }
  return test;
}

Value texts_compare(World& world, Operator op, const Value& left, const Value& right) {
  if (left.is(Kind::Str) && right.is(Kind::Str)) return Value::boolean(holds(op, left.text(), right.text()));
  return identical(left, right) ? Value::boolean(holds(op, 0, 0)) : open_comparison(world, op, left, right);
}

// `op` is not NotEqual.
Value compare_family(Run& run, Family family, Operator op, const Value& left, const Value& right) {
  World& world = world_of(run);
  const bool is_equality = op == Operator::Equal;
  switch (family) {
    case Family::Text:
    case Family::Bytes:
      return texts_compare(world, op, left, right);
    case Family::Tuple:
    case Family::List: {
      const Value first = stored_items(world, left);
      const Value second = stored_items(world, right);
      return is_equality ? sequences_equal(run, first, second) : order_sequences(run, op, first, second);
    }
    case Family::Set:
      return compare_sets(run, op, stored_items(world, left), stored_items(world, right));
    default:
      break;
  }
  if (!is_equality) return {};
  if (family == Family::Singleton) return Value::boolean(left.kind() == right.kind());
  if (family == Family::Slice) return all_equal(run, left.items(), right.items());
  if (family == Family::Range)
    return sequences_equal(run, range_items(world, left), range_items(world, right));
  const Value first = world.heap.content(left.object);
  const Value second = world.heap.content(right.object);
  const Value within = is_subdict(run, first, second);
  return within.is_false() ? within : both(world, within, is_subdict(run, second, first));
}

bool compares_by_identity(Run& run, const Value& value) {
  if (has_layout(value, Layout::Function) || has_layout(value, Layout::Class))
    return value.object->type == nullptr;
  if (!has_layout(value, Layout::Instance)) return false;
  const ClassInfo& type = *value.object->type->class_info;
  return !type.has_unknown_base && identical(class_member(run, value.object->type, "__eq__"_name),
                                             class_member(run, type.mro.back(), "__eq__"_name));
}

}  // namespace

Value items_equal(Run& run, const Value& left, const Value& right) {
  const Provenance provenance = std::max(left.provenance(), right.provenance());
  if (identical(left, right)) return Value::boolean(true).weakened(provenance);
  if ((left.kind() == right.kind() && (left.is(Kind::Str) || left.is(Kind::Int))) ||
      (compares_by_identity(run, left) && compares_by_identity(run, right))) {
    return Value::boolean(false).weakened(provenance);
  }
  const Nesting nesting;
  // Sets find a tensor by its identity and lists by its data; neither tells more than this.
  const bool is_opaque = has_layout(left, Layout::Tensor) || has_layout(right, Layout::Tensor);
  if (is_opaque || nesting.too_deep() || !spend(run, 1)) return undecided(world_of(run));
  const Value test = truth(run, binary(run, Operator::Equal, left, right));
  return alive(run) ? test : undecided(world_of(run));
}

Value is_among(Run& run, const Value& items, const Value& item) {
  World& world = world_of(run);
  const auto is_item = [&](const Value& candidate) { return identical(candidate, item); };
  if (item.is(Kind::Unknown) && items.items().size() > kFewCandidates &&
      std::ranges::none_of(items.items(), is_item))
    return decide(world, undecided(world, operation_id("in", {items, item})));
  Value test = Value::boolean(false);
  for (const Value& candidate : items.items()) {
    Value equal;
    if (!candidate.is(Kind::Gap)) {
      equal = items_equal(run, candidate, item);
    } else if (equal = items_equal(run, candidate.gap->element, item); !equal.is_false()) {
      equal = decide(world, undecided(world, operation_id("in", {candidate.gap->length, item})));
    }
    if (equal.is_true()) return equal;
    test = equal.is_false() ? test.weakened(equal.provenance()) : either(world, test, equal);
  }
  return test;
}

Value compare_primitives(Run& run, Operator op, const Value& left, const Value& right) {
  if (op == Operator::NotEqual) {
    const Value equal = compare_primitives(run, Operator::Equal, left, right);
    return equal.present() ? negation(equal) : equal;
  }
  const Family family = family_of(left);
  const Family other = family_of(right);
  if (family == Family::Other || other == Family::Other) return {};
  if (family == other) return compare_family(run, family, op, left, right);
  return op == Operator::Equal ? Value::boolean(false) : Value{};
}

}  // namespace tensorls::builtins
