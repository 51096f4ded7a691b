#include "analysis/values/varying.h"

#include <algorithm>
#include <optional>

#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

constexpr int kDeepest = 32;

bool is_container(const Object& object) {
  return object.layout == Layout::List || object.layout == Layout::Dict || object.layout == Layout::Set;
}

// Asks of every symbol, whatever the answers so far.
template <typename Test>
bool any_symbol(const Polynomial& size, const Test& test) {
  bool found = false;
  for (const Term& term : size.terms) {
    for (const Factor& factor : term.factors) {
      if (factor.symbol != nullptr) {
        found |= test(*factor.symbol);
      } else {
        found |= any_symbol(*factor.numerator, test);
        found |= any_symbol(*factor.denominator, test);
      }
    }
  }
  return found;
}

bool varies(const Value& size) {
  return size.is(Kind::Symbolic) &&
         any_symbol(*size.polynomial, [](const Symbol& symbol) { return symbol.varies; });
}

class Flagger {
 public:
  Flagger(Heap& heap, std::uint32_t since, Heap::Mark mark) : heap_(heap), since_(since), mark_(mark) {}

  bool is_whole() const { return is_whole_; }

  // Whether it holds a size that varies.
  bool flag(const Value& value) {
    switch (value.kind()) {
      case Kind::Symbolic:
        return any_symbol(*value.polynomial, [&](const Symbol& symbol) {
          if (symbol.owner == heap_.owner() && symbol.known_since() >= since_) symbol.varies = true;
          return symbol.varies;
        });
      case Kind::Tuple:
      case Kind::Slice:
      case Kind::Range:
        return flag(value.items());
      case Kind::Gap:
        return flag({{value.gap->element, value.gap->length}});
      case Kind::Choice:
        return flag({{value.choice->when_true, value.choice->when_false}});
      case Kind::TensorType:
        return flag(value.tensor_type->shape());
      case Kind::Object:
        return !heap_.existed_at(value.object, mark_) && flag(*value.object);
      default:
        return false;
    }
  }

 private:
  bool flag(Values values) {
    bool varies = false;
    for (const Value& value : values) varies |= flag(value);
    return varies;
  }

  bool flag(const Object& object) {
    if (std::ranges::find(path_, &object) != path_.end()) return false;
    if (path_.size() == kDeepest || --objects_left_ < 0) {
      is_whole_ = false;
      return true;
    }
    path_.push_back(&object);
    bool varies = flag(heap_.content(&object));
    for (const Slot& slot : heap_.slots(&object)) varies |= flag(slot.value);
    if (object.layout == Layout::Function) {
      const FunctionInfo& function = *object.function_info;
      varies |= flag(function.defaults);
      if (function.closure != nullptr) varies |= flag(Value::of(function.closure));
    }
    path_.truncate(path_.size() - 1);
    if (!varies || object.layout == Layout::Tensor || is_container(object)) return varies;
    if (is_callable_instance(heap_, Value::of(&object))) {
      heap_.flag_varying(&object);
    } else {
      is_whole_ = false;
    }
    return true;
  }

  Heap& heap_;
  std::uint32_t since_;
  Heap::Mark mark_;
  ShortList<const Object*, kDeepest> path_;
  int objects_left_ = 2000;
  bool is_whole_ = true;
};

// Gives Absent for what needs no change.
class Renewal {
 public:
  // Containers are copied only if they are newer than a mark, since a write to the copy reaches nothing else.
  Renewal(World& world, std::optional<Heap::Mark> mark) : world_(world), mark_(mark) {}

  Value renew(const Value& value, int depth = 0) {
    if (depth > kDeepest) return {};
    switch (value.kind()) {
      case Kind::Symbolic:
        return size(value);
      case Kind::Tuple:
      case Kind::Slice:
      case Kind::Range:
        return items(value, depth);
      case Kind::Gap: {
        const Value parts = items(tuple(world_, {value.gap->element, value.gap->length}), depth);
        return parts.present() ? gap(world_, parts.items()[0], parts.items()[1]) : parts;
      }
      case Kind::Choice:
        return choice(value, depth);
      case Kind::TensorType:
        return tensor_type(*value.tensor_type, depth);
      case Kind::Object:
        return object(*value.object, depth);
      default:
        return {};
    }
  }

 private:
  struct Renewed {
    std::uint64_t hash;
    Value size;
  };

  Value size(const Value& old) {
    if (!varies(old)) return {};
    const auto* known = std::ranges::find(sizes_, old.polynomial->hash, &Renewed::hash);
    if (known != sizes_.end()) return known->size;
    sizes_.push_back({old.polynomial->hash, renewed_size(world_, old)});
    return sizes_.back().size;
  }

  Value items(const Value& old, int depth) {
    ShortList<Value> renewed;
    for (std::size_t index = 0; index < old.items().size(); ++index) {
      const Value item = renew(old.items()[index], depth + 1);
      if (!item.present()) continue;
      if (renewed.empty()) renewed.append(old.items());
      renewed[index] = item;
    }
    if (renewed.empty()) return {};
    Value result = old;
    result.sequence = tuple(world_, renewed).sequence;
    return result;
  }

  Value choice(const Value& old, int depth) {
    Choice renewed = *old.choice;
    const Value first = renew(renewed.when_true, depth + 1);
    const Value second = renew(renewed.when_false, depth + 1);
    if (!first.present() && !second.present()) return {};
    if (first.present()) renewed.when_true = first;
    if (second.present()) renewed.when_false = second;
    return Value::of(world_.arena.make<Choice>(renewed)).weakened(old.provenance());
  }

  Value tensor_type(const TensorType& old, int depth) {
    const Value shape = renew(old.shape(), depth + 1);
    if (!shape.present()) return {};
    auto* renewed = world_.arena.make<TensorType>(old);
    (*renewed)[TensorField::Shape] = shape;
    (*renewed)[TensorField::Contents] = Value::none();
    return Value::of(renewed);
  }

  Value object(const Object& old, int depth) {
    Heap& heap = world_.heap;
    const bool is_copied =
        mark_ ? !heap.existed_at(&old, *mark_) && (old.layout == Layout::Tensor || is_container(old))
              : old.layout == Layout::Tensor;
    const Value content = is_copied ? renew(heap.content(&old), depth + 1) : Value{};
    if (!content.present()) return {};
    const Object* copy = heap.clone(&old);
    heap.set_content(copy, content);
    return Value::of(copy);
  }

  World& world_;
  std::optional<Heap::Mark> mark_;
  ShortList<Renewed> sizes_;
};

}  // namespace

bool is_callable_instance(const Heap& heap, const Value& value) {
  if (!has_layout(value, Layout::Instance) || value.object->type == nullptr) return false;
  return std::ranges::any_of(value.object->type->class_info->mro,
                             [&](const Object* base) { return heap.get(base, "__call__"_name).present(); });
}

bool flag_varying(World& world, const Value& item, std::uint32_t since, Heap::Mark mark) {
  Flagger flagger(world.heap, since, mark);
  flagger.flag(item);
  return flagger.is_whole();
}

Value renewed_size(World& world, const Value& size) {
  if (!varies(size)) return size;
  return (is_non_negative(size) ? fresh_size(world) : fresh_int(world)).weakened(size.provenance());
}

Value renewed_item(World& world, const Value& item, Heap::Mark mark) {
  const Value renewed = Renewal(world, mark).renew(item);
  return renewed.present() ? renewed : item;
}

const Object* renewed_layer(World& world, const Object* layer) {
  Renewal renewal(world, std::nullopt);
  Object* copy = nullptr;
  for (const Slot& slot : world.heap.slots(layer)) {
    const Value renewed = renewal.renew(slot.value);
    if (!renewed.present()) continue;
    if (copy == nullptr) copy = world.heap.clone(layer);
    world.heap.set(copy, slot.name, renewed);
  }
  return copy != nullptr ? copy : layer;
}

}  // namespace tensorls
