#include "analysis/builtins/support.h"

namespace tensorls::builtins {
namespace {

Value symbol_with_id(World& world, std::uint64_t id, bool non_negative) {
  const Symbol* symbol = world.arena.make<Symbol>(id, world.next_order(), world.heap.owner(), non_negative);
  return size_from(world, polynomial::of(world.arena, symbol));
}

}  // namespace

std::uint64_t operation_id(std::string_view operation, Values operands) {
  std::uint64_t id = 0;
  for (const char letter : operation) id = mix(id, static_cast<unsigned char>(letter));
  for (const Value& operand : operands) id = mix(id, identity_hash(operand) + (operand.negated() ? 1 : 0));
  return id;
}

std::uint64_t operation_id(std::string_view operation, std::initializer_list<Value> operands) {
  return operation_id(operation, Values(operands.begin(), operands.size()));
}

Opaque* opaque_with_id(World& world, std::uint64_t id, const Value& source) {
  if (!source.is_opaque()) return world.arena.make<Opaque>(id, Reason::RunTimeData, Name(), world.place);
  return world.arena.make<Opaque>(id, source.opaque->reason, source.opaque->subject, source.opaque->place);
}

Value opaque_result(World& world, Kind kind, std::string_view operation,
                    std::initializer_list<Value> operands) {
  Value source;
  Provenance provenance = Provenance::Certain;
  for (const Value& operand : operands) {
    if (operand.is_opaque() && !source.is(Kind::Unknown)) source = operand;
    provenance = std::max(provenance, operand.provenance());
  }
  return Value::of(kind, opaque_with_id(world, operation_id(operation, operands), source))
      .weakened(provenance);
}

Value int_with_id(World& world, std::uint64_t id) { return symbol_with_id(world, id, false); }
Value size_with_id(World& world, std::uint64_t id) { return symbol_with_id(world, id, true); }

Value text_value(World& world, std::string_view text) {
  world.text_bytes += std::min(text.size(), kMaxStringBytes);
  return text.size() > kMaxStringBytes ? any(world, Kind::AnyStr) : Value::string(Name(text));
}

Value make_iterator(Run& run, const Value& items) {
  World& world = world_of(run);
  return items.is(Kind::Tuple) ? container(world, Layout::Generator, items) : unknown(world);
}

Value as_instance_of(Run& run, const Value& type, const Value& plain) {
  World& world = world_of(run);
  if (!alive(run) || !has_layout(type, Layout::Class)) return derived(world, type);
  if (plain.is(Kind::Choice)) {
    return for_each_alternative(run, plain, [&](const Value& one) { return as_instance_of(run, type, one); });
  }
  if (plain.is(Kind::Unknown) || class_of(run, plain) == type.object) return plain;
  if (plain.is(Kind::Tuple)) {
    Value instance = plain;
    instance.set_tuple_class(type.object);
    return instance;
  }
  const Object* box = world.heap.allocate(Layout::Boxed, type.object);
  world.heap.set_content(box, plain);
  return Value::of(box);
}

int& Nesting::depth() {
  thread_local int depth = 0;
  return depth;
}

}  // namespace tensorls::builtins
