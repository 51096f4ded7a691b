#include <algorithm>

#include "analysis/values/join.h"
#include "analysis/values/nesting.h"
#include "analysis/values/sizes.h"
#include "analysis/values/world.h"

namespace tensorls {
namespace {

constexpr std::int64_t kLongestWrittenGap = 256;

bool is_gap(const Value& item) { return item.is(Kind::Gap); }

Value count_of(World& world, Values items) {
  Value count = Value::number(std::ranges::count_if(items, std::not_fn(is_gap)));
  for (const Value& item : items) {
    if (is_gap(item)) count = add(world, count, item.gap->length);
  }
  return count;
}

Value stored(World& world, Values items) {
  const auto gap_at = std::ranges::find_if(items, is_gap);
  const auto gap_index = static_cast<std::int32_t>(gap_at == items.end() ? -1 : gap_at - items.begin());
  auto* copies = world.arena.array<Value>(items.size());
  NestingAllowance allowance;
  std::ranges::transform(items, copies, [&](const Value& item) { return allowance.admit(world, item); });
  return Value::of(Kind::Tuple,
                   world.arena.make<Sequence>(copies, static_cast<std::uint32_t>(items.size()), gap_index));
}

void fold_into_gap(World& world, ShortList<Value>& items, std::size_t first, std::size_t last) {
  const Values folded = Values(items).subspan(first, last - first);
  const Value merged = gap(world, any_item(world, folded), count_of(world, folded));
  items.erase(first + 1, last);
  items[first] = merged;
}

[[gnu::noinline]] Value tuple_of_any(World& world, Values items) {
  if (items.size() <= kMaxSequenceLength && std::ranges::none_of(items, is_gap)) return stored(world, items);
  ShortList<Value> written;
  std::size_t first_gap = kMaxSequenceLength;
  std::size_t past_last_gap = 0;
  for (const Value& item : items) {
    const Value length = is_gap(item) ? resolve(world, item.gap->length) : Value{};
    if (length.is(Kind::Int) && length.integer <= kLongestWrittenGap) {
      // Unknown items need not be equal to each other.
      const Value& element = item.gap->element;
      for (std::int64_t index = 1; index <= length.integer; ++index) {
        written.push_back(
            element.is(Kind::Unknown) ? derived(world, element, static_cast<std::uint64_t>(index)) : element);
      }
      continue;
    }
    if (is_gap(item)) {
      first_gap = std::min(first_gap, written.size());
      past_last_gap = written.size() + 1;
    }
    written.push_back(item);
  }
  if (written.size() > kMaxSequenceLength) {
    first_gap = std::min(first_gap, kMaxSequenceLength - 1);
    past_last_gap = written.size();
  }
  if (past_last_gap > first_gap + 1) fold_into_gap(world, written, first_gap, past_last_gap);
  return stored(world, written);
}

}  // namespace

Value tuple(World& world, Values items) {
  if (items.size() > kMaxSequenceLength) return tuple_of_any(world, items);
  for (const Value& item : items) {
    if (holds_values(item)) return tuple_of_any(world, items);
  }
  auto* copies = world.arena.array<Value>(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) std::construct_at(copies + index, items[index]);
  return Value::of(Kind::Tuple, world.arena.make<Sequence>(copies, static_cast<std::uint32_t>(items.size())));
}

Value tuple(World& world, std::initializer_list<Value> items) { return tuple(world, Values(items)); }

Value appended(World& world, const Value& items, const Value& item) {
  const Sequence& old = *items.sequence;
  if (is_gap(item) || old.size >= kMaxSequenceLength) {
    ShortList<Value> all(items.items());
    all.push_back(item);
    // Leaves room, or every later item would copy them all again.
    if (old.size >= kMaxSequenceLength) fold_into_gap(world, all, kLongestWrittenGap, all.size());
    return tuple(world, all);
  }
  Sequence grown = old;
  const bool extends_in_place = old.growth != nullptr && old.growth->owner == world.heap.owner() &&
                                old.growth->used == old.size && old.size < old.growth->capacity;
  if (!extends_in_place) {
    const std::uint32_t capacity = std::max(4U, 2 * old.size);
    grown.items = std::copy_n(old.items, old.size, world.arena.array<Value>(capacity)) - old.size;
    grown.growth = world.arena.make<Sequence::Growth>(world.heap.owner(), old.size, capacity);
  }
  const_cast<Value*>(grown.items)[grown.size++] = NestingAllowance().admit(world, item);
  grown.growth->used = grown.size;
  return Value::of(Kind::Tuple, world.arena.make<Sequence>(grown)).weakened(items.provenance());
}

void append_to(World& world, const Object* list, const Value& item) {
  world.heap.set_content(list, appended(world, world.heap.content_to_extend(list), item));
}

Value gap(World& world, const Value& element, const Value& length) {
  const Value size = length.present() ? as_size(world, length) : Value{};
  return Value::of(world.arena.make<Gap>(element.present() ? element : unknown(world),
                                         size.present() ? size : fresh_size(world)));
}

Value length_of(World& world, const Value& items) {
  const Value length =
      items.sequence->exact() ? Value::number(items.sequence->size) : count_of(world, items.items());
  return length.weakened(items.provenance());
}

Value any_item(World& world, Values items) {
  Value joined;
  for (const Value& item : items) {
    const Value& element = is_gap(item) ? item.gap->element : item;
    joined = joined.present() ? join(world, joined, element) : element;
  }
  return joined;
}

}  // namespace tensorls
