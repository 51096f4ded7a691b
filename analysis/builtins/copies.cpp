#include <unordered_map>

#include "analysis/builtins/support.h"

namespace tensorls::builtins {
namespace {

bool is_copied(const Value& value) {
  if (!value.is(Kind::Object)) return false;
  const Layout layout = value.object->layout;
  return layout == Layout::Instance || layout == Layout::List || layout == Layout::Set ||
         layout == Layout::Dict || layout == Layout::Tensor;
}

// `copy.deepcopy`. Objects wait in a list, so a long chain of them needs no deep recursion.
class DeepCopy {
 public:
  explicit DeepCopy(Run& run) : run_(run), world_(world_of(run)) {}

  Value whole(const Value& value) {
    const Value result = copy(value);
    while (!unfilled_.empty() && spend(run_, 2)) {
      const Object* object = unfilled_.back();
      unfilled_.pop_back();
      world_.heap.set_content(object, copy(world_.heap.content(object)));
      for (const Slot& slot : world_.heap.slots(object)) world_.heap.set(object, slot.name, copy(slot.value));
    }
    return result;
  }

 private:
  Value copy(const Value& value) {
    const Nesting nesting;
    if (nesting.too_deep()) return unknown(world_, Reason::TooComplex);
    switch (value.kind()) {
      case Kind::Tuple:
        return copy_items(value);
      case Kind::Gap:
        return gap(world_, copy(value.gap->element), value.gap->length);
      case Kind::Choice:
        return select(world_, Value::of(value.choice->predicate), copy(value.choice->when_true),
                      copy(value.choice->when_false));
      case Kind::Method:
        return Value::of(world_.arena.make<Method>(value.method->function, copy(value.method->self)));
      default:
        return is_copied(value) ? copy_object(value) : value;
    }
  }

  Value copy_items(const Value& items) {
    std::vector<Value> copies;
    for (const Value& item : items.items()) copies.push_back(copy(item));
    Value result = tuple(world_, copies).weakened(items.provenance());
    result.set_tuple_class(items.tuple_class());
    return result;
  }

  Value copy_object(const Value& value) {
    if (const auto known = copies_.find(value.object); known != copies_.end()) return known->second;
    const Object* type = value.object->type;
    Value result;
    if (type != nullptr && class_member(run_, type, "__deepcopy__"_name).is(Kind::Object) &&
        !has_layout(value, Layout::Tensor)) {
      result = call_special(run_, value, "__deepcopy__"_name,
                            {container(world_, Layout::Dict, tuple(world_, {}))});
    } else {
      unfilled_.push_back(world_.heap.clone(value.object));
      result = Value::of(unfilled_.back());
    }
    return copies_[value.object] = result.weakened(value.provenance());
  }

  Run& run_;
  World& world_;
  std::unordered_map<const Object*, Value> copies_;
  std::vector<const Object*> unfilled_;
};

Value deep_copy(Run& run, const Arguments& arguments) { return DeepCopy(run).whole(arguments[0]); }

Value shallow_copy(Run& run, const Arguments& arguments) {
  return is_copied(arguments[0]) ? Value::of(world_of(run).heap.clone(arguments[0].object)) : arguments[0];
}

constexpr Native kNatives[] = {
    {"deep_copy", deep_copy, 1, Native::kTakesChoices},
    {"shallow_copy", pure<shallow_copy>, 1},
};

}  // namespace

NativeTable copy_natives() { return kNatives; }

}  // namespace tensorls::builtins
