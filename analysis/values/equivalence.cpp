#include <algorithm>
#include <bit>
#include <functional>

#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

// Compares structure. Values may be cyclic or huge, so it gives up, with "no", when its fuel runs out.
class Comparison {
 public:
  // With `since`, the left value may be wider than the right.
  Comparison(const World& world, std::optional<std::uint32_t> since) : world_(world), since_(since) {}

  bool covers(const Value& left, const Value& right) {
    if (identical(left, right)) return true;
    if (--fuel_ < 0 || depth_ > kDeepest) return false;
    ++depth_;
    const bool result = (since_ && is_wider(left, right)) || same_structure(left, right);
    --depth_;
    return result;
  }

 private:
  static constexpr int kDeepest = 24;

  bool is_wider(const Value& wide, const Value& narrow) {
    if (narrow.is(Kind::Choice)) {
      return covers(wide, narrow.choice->when_true) && covers(wide, narrow.choice->when_false);
    }
    switch (wide.kind()) {
      case Kind::Unknown:
        return narrow.present();
      case Kind::Choice:
        return covers(wide.choice->when_true, narrow) || covers(wide.choice->when_false, narrow);
      case Kind::Test:
        return narrow.is(Kind::Bool);
      case Kind::AnyFloat:
        return narrow.is(Kind::Float);
      case Kind::AnyStr:
        return narrow.is(Kind::Str);
      case Kind::Symbolic: {
        const Symbol* symbol = polynomial::as_symbol(*wide.polynomial);
        if (symbol == nullptr || symbol->order < since_.value_or(0) || !narrow.is_int()) return false;
        return !symbol->non_negative || is_non_negative(narrow);
      }
      case Kind::Tuple:
        return narrow.is(Kind::Tuple) && !wide.sequence->exact() && gap_covers(wide, narrow);
      default:
        return false;
    }
  }

  bool gap_covers(const Value& wide, const Value& narrow) {
    const Values outer = wide.items();
    const Values inner = narrow.items();
    const auto before = static_cast<std::size_t>(wide.sequence->gap_index);
    const std::size_t after = outer.size() - before - 1;
    if (inner.size() < before + after) return false;
    const Value& element = outer[before].gap->element;
    const auto covered = [&](const Value& item) {
      return covers(element, item.is(Kind::Gap) ? item.gap->element : item);
    };
    return all_cover(outer.first(before), inner.first(before)) &&
           all_cover(outer.last(after), inner.last(after)) &&
           std::ranges::all_of(inner.subspan(before, inner.size() - before - after), covered);
  }

  bool all_cover(Values left, Values right) {
    return std::ranges::equal(left, right, [&](const Value& one, const Value& other) {
      return one.is(Kind::Gap) == other.is(Kind::Gap) && covers(one, other);
    });
  }

  bool same_structure(const Value& left, const Value& right) {
    if (left.kind() != right.kind()) return false;
    if (left.is_opaque() || left.is(Kind::Test)) return true;
    switch (left.kind()) {
      case Kind::Tuple:
      case Kind::Slice:
      case Kind::Range:
        return left.tuple_class() == right.tuple_class() && all_cover(left.items(), right.items());
      case Kind::Gap:
        return covers(left.gap->element, right.gap->element) && covers(left.gap->length, right.gap->length);
      case Kind::Choice:
        return covers(left.choice->when_true, right.choice->when_true) &&
               covers(left.choice->when_false, right.choice->when_false);
      case Kind::Method:
        return covers(left.method->function, right.method->function) &&
               covers(left.method->self, right.method->self);
      case Kind::TensorType:
        return all_cover(left.tensor_type->fields, right.tensor_type->fields);
      case Kind::Object:
        return same_object(*left.object, *right.object);
      default:
        return false;
    }
  }

  bool same_object(const Object& left, const Object& right) {
    if (left.layout != right.layout || left.type != right.type) return false;
    if (left.layout == Layout::Class || left.layout == Layout::Module) return false;
    if (left.layout == Layout::Function) {
      const FunctionInfo& one = *left.function_info;
      const FunctionInfo& other = *right.function_info;
      return one.place == other.place && all_cover(one.defaults, other.defaults) &&
             (one.closure == other.closure || covers(Value::of(one.closure), Value::of(other.closure)));
    }
    const Heap& heap = world_.heap;
    const auto same_slot = [&](const Slot& one, const Slot& other) {
      return one.name == other.name && covers(one.value, other.value);
    };
    return covers(heap.content(&left), heap.content(&right)) &&
           std::ranges::equal(heap.slots(&left), heap.slots(&right), same_slot);
  }

  const World& world_;
  std::optional<std::uint32_t> since_;
  int fuel_ = 4000;
  int depth_ = 0;
};

std::uint64_t items_hash(std::uint64_t hash, Values items) {
  for (const Value& item : items) hash = mix(hash, identity_hash(item));
  return hash;
}

}  // namespace

bool is_non_negative(const Value& size) {
  if (size.is(Kind::Int)) return size.integer >= 0;
  return polynomial::bounds(*size.polynomial).lowest.value_or(-1) >= 0;
}

bool identical_parts(const Value& left, const Value& right) {
  if (left.is_opaque()) return left.opaque->id == right.opaque->id;
  switch (left.kind()) {
    case Kind::Test:
      return left.predicate->id == right.predicate->id;
    case Kind::Symbolic:
      return left.polynomial->hash == right.polynomial->hash;
    case Kind::Tuple:
    case Kind::Slice:
    case Kind::Range:
      return std::ranges::equal(left.items(), right.items(), identical);
    case Kind::Gap:
      return identical(left.gap->length, right.gap->length) &&
             (identical(left.gap->element, right.gap->element) ||
              (left.gap->element.is(Kind::Unknown) && right.gap->element.is(Kind::Unknown)));
    case Kind::Choice:
      return left.choice->predicate->id == right.choice->predicate->id &&
             identical(left.choice->when_true, right.choice->when_true) &&
             identical(left.choice->when_false, right.choice->when_false);
    case Kind::Method:
      return identical(left.method->function, right.method->function) &&
             identical(left.method->self, right.method->self);
    case Kind::TensorType:
      return std::ranges::equal(left.tensor_type->fields, right.tensor_type->fields, identical);
    default:
      return false;
  }
}

bool equivalent(const World& world, const Value& left, const Value& right) {
  return Comparison(world, std::nullopt).covers(left, right);
}

bool subsumes(World& world, const Value& wide, const Value& narrow, std::uint32_t since) {
  return Comparison(world, since).covers(wide, narrow);
}

std::uint64_t identity_hash(const Value& value) {
  const std::uint64_t tag = mix(static_cast<std::uint64_t>(value.kind()), value.negated() ? 1 : 0);
  if (value.is_opaque()) return mix(tag, value.opaque->id);
  switch (value.kind()) {
    case Kind::Bool:
    case Kind::Int:
    case Kind::Float:
      return mix(tag, static_cast<std::uint64_t>(value.integer));
    case Kind::Str:
      return mix(tag, value.name().text_hash());
    case Kind::Test:
      return mix(tag, value.predicate->id);
    case Kind::Symbolic:
      return mix(tag, value.polynomial->hash);
    case Kind::Tuple:
    case Kind::Slice:
    case Kind::Range:
      return items_hash(tag, value.items());
    case Kind::Gap:
      return mix(tag, identity_hash(value.gap->length));
    case Kind::Choice:
      return mix(mix(value.choice->predicate->id, identity_hash(value.choice->when_true)),
                 identity_hash(value.choice->when_false));
    case Kind::Method:
      return mix(identity_hash(value.method->function), identity_hash(value.method->self));
    case Kind::TensorType:
      return items_hash(tag, value.tensor_type->fields);
    case Kind::Object:
      return mix(tag, value.object->identity);
    default:
      return tag;
  }
}

}  // namespace tensorls
