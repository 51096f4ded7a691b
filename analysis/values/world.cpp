#include "analysis/values/world.h"

#include "analysis/values/join.h"

namespace tensorls {
namespace {

// Above those of any top level, so that a run goes the same way whatever the length of the one before it.
constexpr std::uint32_t kFirstDerivedOrder = 1U << 28U;

Value derived_with(World& world, const Value& source, std::uint64_t id, std::uint32_t order) {
  const Opaque& from = *source.opaque;
  const Opaque* made = world.arena.make<Opaque>(id, from.reason, from.subject, from.place, nullptr, 1, order);
  return Value::of(Kind::Unknown, made).weakened(source.provenance());
}

}  // namespace

World::World(Arena& arena, std::uint64_t seed, const World* base)
    : arena(arena),
      heap(arena, seed, base != nullptr ? &base->heap : nullptr),
      assumptions(base != nullptr ? base->assumptions : nullptr),
      inputs_invented(base != nullptr && base->inputs_invented),
      seed_(seed),
      counter_(base != nullptr ? std::max(base->counter_, kFirstDerivedOrder) : 0) {}

void World::reseed(std::uint64_t seed) {
  seed_ = seed;
  seeded_at_ = counter_;
  heap.reseed(seed);
}

Value unknown(World& world, Reason reason, Name subject) {
  return Value::of(Kind::Unknown, world.arena.make<Opaque>(world.fresh_id(), reason, subject, world.place,
                                                           nullptr, 1, world.next_order()));
}

Value any(World& world, Kind kind) {
  return Value::of(kind,
                   world.arena.make<Opaque>(world.fresh_id(), Reason::RunTimeData, Name(), world.place));
}

Value derived(World& world, const Value& source, std::uint64_t key) {
  if (!source.is_opaque()) return unknown(world);
  const std::uint64_t id = key == 0 ? world.fresh_id() : mix(source.opaque->id, key);
  return derived_with(world, source, id, world.next_order());
}

Value derived_attribute(World& world, const Value& source, Name name) {
  return derived_with(world, source, mix(source.opaque->id, name.text_hash()), source.opaque->order);
}

Value container(World& world, Layout layout, const Value& items) {
  Object* object = world.heap.allocate(layout, nullptr);
  Value content = items;
  content.set_tuple_class(nullptr);
  Heap::initialise_content(*object, content);
  return Value::of(object);
}

Value sequence_of(const World& world, const Value& value) {
  if (value.is(Kind::Tuple)) return value;
  if (!has_layout(value, Layout::List) && !has_layout(value, Layout::Set)) return {};
  return world.heap.content(value.object).weakened(value.provenance());
}

Value unboxed(const World& world, const Value& value) {
  if (!has_layout(value, Layout::Boxed)) return value;
  const Value content = world.heap.content(value.object);
  return content.present() ? content : value;
}

Value make_tensor(World& world, const Object* type, const TensorType& fields) {
  Object* object = world.heap.allocate(Layout::Tensor, type);
  Heap::initialise_content(*object, Value::of(world.arena.make<TensorType>(fields)));
  return Value::of(object);
}

const TensorType* tensor_of(World& world, const Value& value) {
  if (has_layout(value, Layout::Tensor)) {
    const Value content = world.heap.content(value.object);
    return content.is(Kind::TensorType) ? content.tensor_type : nullptr;
  }
  if (!value.is(Kind::Choice)) return nullptr;
  const Value resolved = resolve(world, value);
  if (!resolved.is(Kind::Choice)) return tensor_of(world, resolved);
  const TensorType* first = tensor_of(world, resolved.choice->when_true);
  const TensorType* second = first != nullptr ? tensor_of(world, resolved.choice->when_false) : nullptr;
  if (second == nullptr) return nullptr;
  const Value test = Value::of(resolved.choice->predicate);
  return merge_content(world, Layout::Tensor, test, Value::of(first), Value::of(second)).tensor_type;
}

}  // namespace tensorls
