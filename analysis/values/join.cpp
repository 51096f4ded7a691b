#include "analysis/values/join.h"

#include <algorithm>
#include <vector>

#include "analysis/values/dict_items.h"
#include "analysis/values/sizes.h"
#include "analysis/values/terms.h"
#include "analysis/values/varying.h"

namespace tensorls {
namespace {

bool is_bool(const Value& value) { return value.is(Kind::Bool) || value.is(Kind::Test); }
bool is_float(const Value& value) { return value.is(Kind::Float) || value.is(Kind::AnyFloat); }
bool is_str(const Value& value) { return value.is(Kind::Str) || value.is(Kind::AnyStr); }

std::uint32_t count_of(const Value& value) { return value.is(Kind::Choice) ? value.choice->alternatives : 1; }

void collect_alternatives(const Value& value, ShortList<Value>& into) {
  if (!value.is(Kind::Choice)) return into.push_back(value);
  collect_alternatives(value.choice->when_true.weakened(value.provenance()), into);
  collect_alternatives(value.choice->when_false.weakened(value.provenance()), into);
}

bool may_be_several(const Value& value) { return value.is(Kind::Choice) || !value.present(); }

Value choice_of(World& world, const Predicate* predicate, const Value& first, const Value& second) {
  return Value::of(world.arena.make<Choice>(predicate, first, second, count_of(first) + count_of(second)));
}

bool same_class(const Value& left, const Value& right, Layout layout) {
  return has_layout(left, layout) && has_layout(right, layout) && left.object->type == right.object->type;
}

bool line_up(const Value& left, const Value& right) {
  return left.sequence->size == right.sequence->size && left.sequence->gap_index == right.sequence->gap_index;
}

// A fault may follow from either of `n` and `n + 1`, or of two numbers, but hardly from both of `n` and `m`.
bool are_same_or_unrelated(const Value& left, const Value& right) {
  if (identical(left, right) || left.is(Kind::Gap)) return true;
  if (!left.is(Kind::Symbolic) || !right.is(Kind::Symbolic))
    return left.is(Kind::Symbolic) || right.is(Kind::Symbolic);
  return polynomial::variable_hash(*left.polynomial) != polynomial::variable_hash(*right.polynomial);
}

bool are_worth_joining(const World& world, const TensorType& left, const TensorType& right) {
  if (identical(left.shape(), right.shape())) return true;
  return world.inputs_open && left[TensorField::Contents].is(Kind::None) &&
         right[TensorField::Contents].is(Kind::None) && line_up(left.shape(), right.shape()) &&
         std::ranges::equal(left.shape().items(), right.shape().items(), are_same_or_unrelated);
}

// Merges two values into one. With a test it may keep both as a Choice; without, it gives their supertype.
class Merger {
 public:
  Merger(World& world, const Value& test, bool joins_callables = false)
      : world_(world), test_(test), joins_callables_(joins_callables) {}

  Value merge(const Value& left, const Value& right) {
    if (identical(left, right)) return left.weakened(right.provenance());
    if (depth_ > (joins_callables_ ? kDeepestLayer : kDeepest) || *merged_items_ > kMostItems)
      return unknown(world_, Reason::TooComplex);
    ++depth_;
    const Value merged = test_.present() ? choose(left, right) : widen(left, right);
    --depth_;
    return merged;
  }

  Value content(Layout layout, const Value& left, const Value& right) {
    if (!left.present() || !right.present()) return left.present() ? left : right;
    if (identical(left, right)) return left;
    if (layout == Layout::Tensor) return tensor_type(*left.tensor_type, *right.tensor_type);
    if (layout == Layout::Dict) return dict(left, right);
    return left.is(Kind::Tuple) && right.is(Kind::Tuple) ? items(left, right, false) : merge(left, right);
  }

 private:
  static constexpr int kDeepest = 8;
  static constexpr int kDeepestLayer = 24;
  static constexpr std::size_t kMostItems = 1 << 16;  // Lists that share their rows hold very many.

  Merger widening() const {
    Merger wider = *this;
    wider.test_ = {};
    return wider;
  }

  Value under(const Value& value, bool truth) const {
    if (!value.is(Kind::Choice) || value.choice->predicate->id != test_.predicate->id) return value;
    return truth ? value.choice->when_true : value.choice->when_false;
  }

  Value choose(const Value& when_true, const Value& when_false) {
    const Value left = under(when_true, !test_.negated());
    const Value right = under(when_false, test_.negated());
    if (identical(left, right)) return left.weakened(right.provenance());
    if (is_bool(left) && is_bool(right)) return conditional_test(world_, test_, left, right);
    if (left.is_opaque() && left.kind() == right.kind()) return opaque_like(left);
    if (left.is(Kind::Tuple) && right.is(Kind::Tuple) && left.tuple_class() == right.tuple_class() &&
        line_up(left, right)) {
      return items(left, right, false);
    }
    if (same_class(left, right, Layout::Tensor)) {
      const TensorType* first = tensor_of(world_, left);
      const TensorType* second = tensor_of(world_, right);
      if (first != nullptr && second != nullptr && are_worth_joining(world_, *first, *second)) {
        return object(left, right);
      }
    }
    if (count_of(left) + count_of(right) > kMaxAlternatives) return widening().merge(left, right);
    return test_.negated() ? choice_of(world_, test_.predicate, right, left)
                           : choice_of(world_, test_.predicate, left, right);
  }

  Value widen(const Value& left, const Value& right) {
    if (!may_be_several(left) && !may_be_several(right)) {
      const Value common = supertype(left, right);
      if (common.present()) return common.weakened(left.provenance()).weakened(right.provenance());
      if (left.is(Kind::Unknown) || right.is(Kind::Unknown))
        return derived(world_, left.is(Kind::Unknown) ? left : right);
      return choice_of(world_, undecided(world_).predicate, left, right);
    }
    // A layer's attributes depend on the same few options, and its code relies on that.
    if (joins_callables_ && left.is(Kind::Choice) && right.is(Kind::Choice) &&
        left.choice->predicate->id == right.choice->predicate->id) {
      const Value when_true = merge(left.choice->when_true, right.choice->when_true);
      const Value when_false = merge(left.choice->when_false, right.choice->when_false);
      return select(world_, Value::of(left.choice->predicate), when_true, when_false);
    }
    ShortList<Value> alternatives = alternatives_of(left);
    alternatives.append(alternatives_of(right));
    ShortList<Value> types;
    for (const Value& alternative : alternatives) {
      if (alternative.present()) add_type(types, alternative);
    }
    const auto found = std::ranges::find(types, Kind::Unknown, &Value::kind);
    if (found != types.end() && types.size() > 1) types = {derived(world_, *found)};
    if (types.size() >= kMaxAlternatives) types = {unknown(world_, Reason::Merged)};
    if (!std::ranges::all_of(alternatives, &Value::present)) types.push_back({});
    Value joined = types.back();
    for (std::size_t index = types.size() - 1; index-- > 0;) {
      joined = choice_of(world_, undecided(world_).predicate, types[index], joined);
    }
    return joined;
  }

  void add_type(ShortList<Value>& types, const Value& value) {
    for (Value& type : types) {
      if (const Value common = supertype(type, value); common.present()) {
        type = common.weakened(type.provenance()).weakened(value.provenance());
        return;
      }
    }
    types.push_back(value);
  }

  // Absent when the two are of different types.
  Value supertype(const Value& left, const Value& right) {
    if (identical(left, right)) return left;
    if (left.is_int() && right.is_int()) {
      return is_non_negative(left) && is_non_negative(right) ? fresh_size(world_) : fresh_int(world_);
    }
    if (is_bool(left) && is_bool(right)) return undecided(world_);
    if (is_float(left) && is_float(right)) return any(world_, Kind::AnyFloat);
    if (is_str(left) && is_str(right)) return any(world_, Kind::AnyStr);
    if (left.kind() != right.kind()) return {};
    if (left.is_opaque()) return opaque_like(left);
    if (left.is(Kind::Tuple))
      return left.tuple_class() == right.tuple_class() ? items(left, right, false) : Value{};
    if (left.is(Kind::Slice) || left.is(Kind::Range)) return items(left, right, false);
    for (const Layout layout : {Layout::Tensor, Layout::List, Layout::Dict, Layout::Set}) {
      if (same_class(left, right, layout)) return object(left, right);
    }
    if (joins_callables_ && same_class(left, right, Layout::Instance) &&
        is_callable_instance(world_.heap, left)) {
      const Value joined = object(left, right);
      world_.heap.flag_varying(joined.object);
      return joined;
    }
    return equivalent(world_, left, right) ? left : Value{};
  }

  Value opaque_like(const Value& value) {
    return value.is(Kind::Unknown) ? derived(world_, value) : any(world_, value.kind());
  }

  Value object(const Value& left, const Value& right) {
    Heap& heap = world_.heap;
    const Object* merged = heap.clone(left.object);
    heap.set_content(merged, content(merged->layout, heap.content(left.object), heap.content(right.object)));
    for (const Slot& slot : heap.slots(merged)) {
      const Value other = heap.get(right.object, slot.name);
      if (!identical(slot.value, other) || other.provenance() > slot.value.provenance())
        heap.set(merged, slot.name, merge(slot.value, other));
      ++*merged_items_;
    }
    if (merged->layout == Layout::Instance) {
      for (const Slot& slot : heap.slots(right.object)) {
        if (!heap.get(merged, slot.name).present()) heap.set(merged, slot.name, merge({}, slot.value));
      }
    }
    return Value::of(merged).weakened(left.provenance()).weakened(right.provenance());
  }

  Value item(const Value& left, const Value& right, bool are_axes) {
    if (identical(left, right)) return left.weakened(right.provenance());
    if (left.is(Kind::Gap)) {
      return gap(world_, widening().merge(left.gap->element, right.gap->element),
                 widening().merge(left.gap->length, right.gap->length));
    }
    return are_axes ? fresh_size(world_) : merge(left, right);
  }

  Value items(const Value& left, const Value& right, bool are_axes) {
    *merged_items_ += left.items().size() + right.items().size();
    ShortList<Value> merged;
    if (line_up(left, right)) {
      for (std::size_t index = 0; index < left.items().size(); ++index) {
        merged.push_back(item(left.items()[index], right.items()[index], are_axes));
      }
    } else {
      merged = items_around_gap(left.items(), right.items(), are_axes);
    }
    Value result = tuple(world_, merged).weakened(left.provenance()).weakened(right.provenance());
    result.set_kind(left.kind());
    result.set_tuple_class(left.tuple_class());
    return result;
  }

  // Lists grow at the end, and shapes at the front.
  ShortList<Value> items_around_gap(Values left, Values right, bool are_axes) {
    const auto fixed = [](const Value& one, const Value& other) {
      return !one.is(Kind::Gap) && !other.is(Kind::Gap);
    };
    ShortList<Value> merged;
    ShortList<Value> suffix;
    while (are_axes && !left.empty() && !right.empty() && fixed(left.back(), right.back()) &&
           identical(left.back(), right.back())) {
      suffix.insert(0, left.back().weakened(right.back().provenance()));
      left = left.first(left.size() - 1);
      right = right.first(right.size() - 1);
    }
    while (!left.empty() && !right.empty() && fixed(left.front(), right.front()) &&
           (!are_axes || identical(left.front(), right.front()))) {
      merged.push_back(merge(left.front(), right.front()));
      left = left.subspan(1);
      right = right.subspan(1);
    }
    Value element;
    for (const Values rest : {left, right}) {
      for (const Value& one : are_axes ? Values() : rest) {
        const Value& next = one.is(Kind::Gap) ? one.gap->element : one;
        element = element.present() ? widening().merge(element, next) : next;
      }
    }
    merged.push_back(gap(world_, element));
    merged.append(suffix);
    return merged;
  }

  Value tensor_type(const TensorType& left, const TensorType& right) {
    TensorType merged = left;
    for (std::size_t index = 0; index < kTensorFieldCount; ++index) {
      const Value& one = left.fields[index];
      const Value& other = right.fields[index];
      if (identical(one, other)) continue;
      switch (static_cast<TensorField>(index)) {
        case TensorField::Shape:
          merged.fields[index] = items(one, other, true);
          break;
        case TensorField::Contents:
        case TensorField::Note:
          merged.fields[index] = Value::none();
          break;
        default:
          merged.fields[index] = merge(one, other);
          if (merged.fields[index].is(Kind::AnyStr)) merged.fields[index] = unknown(world_, Reason::Merged);
      }
    }
    return Value::of(world_.arena.make<TensorType>(merged));
  }

  Value dict(const Value& left, const Value& right) {
    std::vector<DictEntry> entries = dict_entries(left);
    std::vector<DictEntry> others = dict_entries(right);
    for (DictEntry& entry : entries) {
      const auto match = std::ranges::find_if(
          others, [&](const DictEntry& other) { return identical(other.key, entry.key); });
      const Value other = match == others.end() ? Value{} : match->value;
      if (entry.key.present() || other.present()) entry.value = merge(entry.value, other);
      if (match != others.end()) others.erase(match);
    }
    for (const DictEntry& entry : others) {
      entries.push_back({entry.key, entry.key.present() ? merge(Value{}, entry.value) : entry.value});
    }
    return dict_items(world_, entries);
  }

  World& world_;
  Value test_;
  bool joins_callables_;
  int depth_ = 0;
  std::size_t own_count_ = 0;
  std::size_t* merged_items_ = &own_count_;  // Copies add to the count of the original.
};

}  // namespace

Value select(World& world, const Value& test, const Value& when_true, const Value& when_false) {
  if (test.is(Kind::Bool)) return (test.is_true() ? when_true : when_false).weakened(test.provenance());
  return Merger(world, test.is(Kind::Test) ? test : Value{}).merge(when_true, when_false);
}

Value join(World& world, const Value& left, const Value& right) {
  return Merger(world, {}).merge(left, right);
}

Value collapse(World& world, const Value& value) {
  const Value resolved = resolve(world, value);
  if (!resolved.is(Kind::Choice)) return resolved;
  return join(world, resolved.choice->when_true, resolved.choice->when_false).weakened(value.provenance());
}

Value join_items(World& world, const Value& left, const Value& right) {
  return Merger(world, {}, true).content(Layout::List, left, right);
}

Value merge_content(World& world, Layout layout, const Value& test, const Value& when_true,
                    const Value& when_false) {
  return Merger(world, test).content(layout, when_true, when_false);
}

ShortList<Value> alternatives_of(const Value& value) {
  ShortList<Value> alternatives;
  collect_alternatives(value, alternatives);
  return alternatives;
}

}  // namespace tensorls
