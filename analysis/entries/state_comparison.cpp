#include "analysis/entries/state_comparison.h"

#include <algorithm>
#include <functional>

namespace tensorls {
namespace {

bool sizes(const Polynomial* before, const Polynomial* after);

bool factors(const Factor& before, const Factor& after) {
  if (before.symbol == nullptr || after.symbol == nullptr)
    return sizes(before.numerator, after.numerator) && sizes(before.denominator, after.denominator);
  const auto traits = [](const Symbol& symbol) {
    return std::tie(symbol.non_negative, symbol.name, symbol.name_strength, symbol.varies);
  };
  return traits(*before.symbol) == traits(*after.symbol);
}

bool sizes(const Polynomial* before, const Polynomial* after) {
  if (before == after) return true;
  return before != nullptr && after != nullptr && before->hash == after->hash &&
         std::ranges::equal(before->terms, after->terms, [](const Term& one, const Term& other) {
           return std::ranges::equal(one.factors, other.factors, factors);
         });
}

auto traits_of(const ClassInfo& info) {
  return std::tie(info.name, info.instance_layout, info.has_unknown_base, info.partly_catalogued,
                  info.has_getattribute, info.has_setattr);
}

}  // namespace

bool StateComparison::same(const Value& before, const Value& after) {
  return settle([&] { return values(before, after); });
}

bool StateComparison::same_contents(const Object* before, const Object* after) {
  return settle([&] { return objects(before, after) && contents(before, after); });
}

bool StateComparison::same_assumptions() {
  return settle([&] {
    const Assumption* before = before_.assumptions;
    const Assumption* after = after_.assumptions;
    for (; before != nullptr && after != nullptr; before = before->previous, after = after->previous) {
      if (before->truth != after->truth || !predicates(before->predicate, after->predicate)) return false;
    }
    return before == after;
  });
}

const Object* StateComparison::object_after(const Object* before) const {
  const auto found = pair_of_.find(before);
  return found != pair_of_.end() && !pairs_[found->second].differs ? pairs_[found->second].after : nullptr;
}

void StateComparison::for_each_same(FunctionRef<void(const Object*, const Object*)> visit) const {
  for (const Pair& pair : pairs_) {
    if (pair.before != nullptr && !pair.differs) visit(pair.before, pair.after);
  }
}

// The question itself is a pair without objects, which holds those that it asks about.
bool StateComparison::settle(FunctionRef<bool()> compare) {
  const std::size_t question = current_ = pairs_.size();
  pairs_.emplace_back();
  if (!compare()) mark_different(question);
  while (++current_ < pairs_.size()) {
    const Object* before = pairs_[current_].before;
    const Object* after = pairs_[current_].after;
    // What both versions share is frozen. A change to it lies in the overlay, whose reads are recorded.
    if (before != after && !(definitions(*before, *after) && contents(before, after)))
      mark_different(current_);
  }
  return !pairs_[question].differs;
}

void StateComparison::mark_different(std::size_t pair) {
  for (std::vector<std::size_t> waiting{pair}; !waiting.empty();) {
    Pair& next = pairs_[waiting.back()];
    waiting.pop_back();
    if (!std::exchange(next.differs, true))
      waiting.insert(waiting.end(), next.holders.begin(), next.holders.end());
  }
}

bool StateComparison::objects(const Object* before, const Object* after) {
  if (before == nullptr || after == nullptr) return before == after;
  if (before->layout != after->layout || before->identity != after->identity) return false;
  if (before->layout == Layout::Module) return versions_.module_after(before->module) == after->module;
  const auto [known, is_new] = pair_of_.try_emplace(before, pairs_.size());
  Pair& pair = is_new ? pairs_.emplace_back(Pair{before, after}) : pairs_[known->second];
  if (before != after) pair.holders.push_back(current_);
  return pair.after == after && !pair.differs;
}

bool StateComparison::definitions(const Object& before, const Object& after) {
  if (before.varies != after.varies || !objects(before.type, after.type)) return false;
  if (before.layout == Layout::Scope) return objects(before.scope_parent, after.scope_parent);
  if (before.layout == Layout::Function) {
    const FunctionInfo& one = *before.function_info;
    const FunctionInfo& other = *after.function_info;
    return places(one.place, other.place) && objects(one.globals, other.globals) &&
           objects(one.closure, other.closure) && objects(one.class_scope, other.class_scope) &&
           all(one.defaults, other.defaults);
  }
  if (before.layout != Layout::Class) return true;
  const ClassInfo& one = *before.class_info;
  const ClassInfo& other = *after.class_info;
  const auto same_object = std::bind_front(&StateComparison::objects, this);
  return traits_of(one) == traits_of(other) && versions_.module_after(one.module) == other.module &&
         places(one.place, other.place) && objects(one.closure, other.closure) &&
         std::ranges::equal(one.bases, other.bases, same_object) &&
         std::ranges::equal(one.mro, other.mro, same_object);
}

bool StateComparison::contents(const Object* before, const Object* after) {
  return values(before_.heap.content(before), after_.heap.content(after)) &&
         std::ranges::equal(before_.heap.slots(before), after_.heap.slots(after),
                            [&](const Slot& one, const Slot& other) {
                              return one.name == other.name && values(one.value, other.value);
                            });
}

bool StateComparison::all(Values before, Values after) {
  return std::ranges::equal(before, after, std::bind_front(&StateComparison::values, this));
}

bool StateComparison::choices(const Choice* before, const Choice* after) {
  if (before == nullptr || after == nullptr) return before == after;
  return predicates(before->predicate, after->predicate) && values(before->when_true, after->when_true) &&
         values(before->when_false, after->when_false);
}

bool StateComparison::predicates(const Predicate* before, const Predicate* after) {
  if (before == nullptr || after == nullptr) return before == after;
  return before->id == after->id && sizes(before->polynomial, after->polynomial) &&
         choices(before->conditional, after->conditional);
}

bool StateComparison::values(const Value& before, const Value& after) {
  if (before.kind() != after.kind() || before.provenance() != after.provenance() ||
      before.negated() != after.negated() || before.has_origin() != after.has_origin())
    return false;
  if (before.has_origin() && (before.origin()->label != after.origin()->label ||
                              !places(before.origin()->place, after.origin()->place)))
    return false;
  return payloads(before, after);
}

bool StateComparison::payloads(const Value& before, const Value& after) {
  if (before.is_opaque()) {
    const Opaque& one = *before.opaque;
    const Opaque& other = *after.opaque;
    return one.id == other.id && one.reason == other.reason && one.subject == other.subject &&
           places(one.place, other.place) && sizes(one.numerator, other.numerator) &&
           one.denominator == other.denominator;
  }
  switch (before.kind()) {
    case Kind::Test:
      return predicates(before.predicate, after.predicate);
    case Kind::Symbolic:
      return sizes(before.polynomial, after.polynomial);
    case Kind::Tuple:
      return objects(before.tuple_class(), after.tuple_class()) && all(before.items(), after.items());
    case Kind::Slice:
    case Kind::Range:
      return all(before.items(), after.items());
    case Kind::Gap:
      return values(before.gap->element, after.gap->element) && values(before.gap->length, after.gap->length);
    case Kind::Choice:
      return choices(before.choice, after.choice);
    case Kind::Object:
      return objects(before.object, after.object);
    case Kind::Method:
      return values(before.method->function, after.method->function) &&
             values(before.method->self, after.method->self);
    case Kind::TensorType:
      return all(before.tensor_type->fields, after.tensor_type->fields);
    default:
      return before.integer == after.integer;
  }
}

}  // namespace tensorls
