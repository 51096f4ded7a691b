#include "analysis/values/dict_items.h"

#include <algorithm>

#include "analysis/values/join.h"
#include "analysis/values/nesting.h"

namespace tensorls {
namespace {

enum class Match : std::uint8_t { No, Maybe, Yes };

constexpr std::size_t kMaxEntries = kMaxSequenceLength / 2 - 1;

bool is_number(const Value& value) {
  return value.is(Kind::Int) || value.is(Kind::Bool) || value.is(Kind::Float);
}
double number_of(const Value& value) {
  return value.is(Kind::Float) ? value.real : static_cast<double>(value.integer);
}
bool is_vague_number(const Value& value) {
  return value.is(Kind::Symbolic) || value.is(Kind::Test) || value.is(Kind::AnyFloat);
}

bool defines_equality(const World& world, const Value& value) {
  if (!has_layout(value, Layout::Instance) || value.object->type == nullptr) return false;
  const std::span<const Object* const> mro = value.object->type->class_info->mro;
  return std::ranges::any_of(mro.first(mro.size() - 1), [&](const Object* base) {
    return world.heap.get(base, "__eq__"_name).present();
  });
}

bool could_be(const Value& vague, const Value& other) {
  if (!vague.present() || vague.is(Kind::Unknown) || vague.is(Kind::Choice)) return true;
  if (vague.is(Kind::AnyStr)) return other.is(Kind::Str) || other.is(Kind::AnyStr);
  if (vague.is(Kind::AnyBytes) || vague.is(Kind::AnyComplex)) return other.kind() == vague.kind();
  return is_vague_number(vague) && (is_number(other) || is_vague_number(other));
}

Match match_any(const World& world, const Value& stored, const Value& sought);

Match match(const World& world, const Value& stored, const Value& sought) {
  if (!stored.is(Kind::Str) || !sought.is(Kind::Str)) return match_any(world, stored, sought);
  return stored.name() == sought.name() ? Match::Yes : Match::No;
}

Match match_any(const World& world, const Value& stored, const Value& sought) {
  const Value left = unboxed(world, stored);
  const Value right = unboxed(world, sought);
  if (identical(left, right)) return left.present() ? Match::Yes : Match::Maybe;
  if (left.is(Kind::Int) && right.is(Kind::Int)) return Match::No;
  if (is_number(left) && is_number(right))
    return number_of(left) == number_of(right) ? Match::Yes : Match::No;
  if (left.is(Kind::Tuple) && right.is(Kind::Tuple)) {
    if (!left.sequence->exact() || !right.sequence->exact()) return Match::Maybe;
    if (left.items().size() != right.items().size()) return Match::No;
    Match weakest = Match::Yes;
    for (std::size_t index = 0; index < left.items().size(); ++index) {
      weakest = std::min(weakest, match(world, left.items()[index], right.items()[index]));
    }
    return weakest;
  }
  const bool compared_by_value =
      defines_equality(world, left) && right.is(Kind::Object) && left.object->type == right.object->type;
  return could_be(left, right) || could_be(right, left) || compared_by_value ? Match::Maybe : Match::No;
}

// With another value for the key at `position`, or without that key.
Value replaced(World& world, Values flat, std::size_t position, const Value& value) {
  auto* const items = world.arena.array<Value>(flat.size());
  Value* end = std::ranges::copy(flat.first(position + (value.present() ? 1 : 0)), items).out;
  if (value.present()) *end++ = NestingAllowance().admit(world, value);
  end = std::ranges::copy(flat.subspan(position + 2), end).out;
  return Value::of(Kind::Tuple, world.arena.make<Sequence>(items, static_cast<std::uint32_t>(end - items)));
}

}  // namespace

std::vector<DictEntry> dict_entries(const Value& items) {
  std::vector<DictEntry> entries;
  const Values flat = items.items();
  entries.reserve(flat.size() / 2);
  for (std::size_t index = 0; index + 1 < flat.size(); index += 2)
    entries.push_back({flat[index], flat[index + 1]});
  return entries;
}

Value dict_items(World& world, const std::vector<DictEntry>& entries) {
  if (entries.size() > kMaxEntries) return unknown_dict_items(world, unknown(world, Reason::TooComplex));
  std::vector<Value> flat;
  flat.reserve(2 * entries.size());
  for (const DictEntry& entry : entries) flat.insert(flat.end(), {entry.key, entry.value});
  return tuple(world, flat);
}

Value unknown_dict_items(World& world, const Value& value) { return tuple(world, {Value{}, value}); }

Value dict_find(World& world, const Value& items, const Value& key) {
  const Value sought = resolve(world, key);
  const Values flat = items.items();
  Value candidates;
  for (std::size_t index = 0; index + 1 < flat.size(); index += 2) {
    if (match(world, flat[index], sought) == Match::Yes) return resolve(world, flat[index + 1]);
  }
  for (std::size_t index = 0; index + 1 < flat.size() && !candidates.is(Kind::Unknown); index += 2) {
    if (match(world, flat[index], sought) == Match::No) continue;
    const Value value = if_present(world, flat[index + 1]);
    candidates = candidates.present() ? join(world, candidates, value) : value;
  }
  if (!candidates.present()) return {};
  const std::uint64_t question = mix(identity_hash(items), identity_hash(sought));
  if (candidates.is(Kind::Unknown)) candidates = derived(world, candidates, question);
  return resolve(world, select(world, undecided(world, question), candidates, Value{}));
}

Value dict_store(World& world, const Value& items, const Value& key, const Value& value) {
  const Value sought = resolve(world, key);
  const Values flat = items.items();
  bool is_new = true;
  for (std::size_t index = 0; index < flat.size() && is_new; index += 2) {
    is_new = !flat[index].present() ? sought.present() : match(world, flat[index], sought) == Match::No;
  }
  const bool is_vague = sought.is_opaque() || is_vague_number(sought) || sought.is(Kind::Choice);
  if (is_new && !value.present()) return items;
  if (is_new && !is_vague && flat.size() / 2 < kMaxEntries) {
    return appended(world, appended(world, items, sought), value);
  }
  for (std::size_t index = 0; index + 1 < flat.size(); index += 2) {
    if (match(world, flat[index], sought) == Match::Yes) return replaced(world, flat, index, value);
  }
  std::vector<DictEntry> entries = dict_entries(items);
  for (DictEntry& entry : entries) {
    const bool may_overwrite = match(world, entry.key, sought) == Match::Maybe;
    if (may_overwrite && (value.present() || entry.key.present()))
      entry.value = join(world, entry.value, value);
  }
  // A key that is not known may equal another, so counting it would make the length wrong.
  const bool has_unknown_keys =
      std::ranges::any_of(entries, [](const DictEntry& entry) { return !entry.key.present(); });
  if (value.present() && !has_unknown_keys) entries.push_back({Value{}, value});
  return dict_items(world, entries);
}

Value presence(World& world, const Value& value) {
  if (!value.is(Kind::Choice)) return Value::boolean(value.present());
  const Choice& choice = *value.choice;
  return decide(world, conditional_test(world, Value::of(choice.predicate), presence(world, choice.when_true),
                                        presence(world, choice.when_false)));
}

Value if_present(World& world, const Value& value) {
  if (!value.is(Kind::Choice) || !may_be_absent(value)) return value;
  const Value first = if_present(world, value.choice->when_true);
  const Value second = if_present(world, value.choice->when_false);
  if (!first.present() || !second.present()) return first.present() ? first : second;
  return select(world, Value::of(value.choice->predicate), first, second);
}

Value or_else(World& world, const Value& value, const Value& fallback) {
  if (!value.present()) return fallback;
  if (!may_be_absent(value) || !fallback.present()) return value;
  return select(world, presence(world, value), if_present(world, value), fallback);
}

}  // namespace tensorls
