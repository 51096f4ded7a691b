#include "analysis/values/heap.h"

#include <algorithm>
#include <atomic>
#include <bit>

namespace tensorls {
namespace {

std::uint32_t next_owner() {
  static std::atomic<std::uint32_t> count{0};
  return ++count;
}

std::uint32_t bucket_of(Name name, std::uint32_t buckets) {
  return ((name.id() * 0x9E3779B1U) >> 12U) & (buckets - 1);
}

}  // namespace

Heap::Heap(Arena& arena, std::uint64_t seed, const Heap* base)
    : arena_(arena), seed_(static_cast<std::uint32_t>(seed)), owner_(next_owner()) {
  if (base == nullptr) return;
  overlay_ = base->overlay_;
  overlaid_ = base->overlaid_;
}

Object* Heap::allocate(Layout layout, const Object* type, std::uint32_t expected_slots) {
  Object* object = nullptr;
  if (layout == Layout::Scope && !free_scopes_.empty()) {
    object = free_scopes_.back();
    free_scopes_.pop_back();
  } else {
    object = arena_.make<Object>();
  }
  object->layout = layout;
  object->owner = owner_;
  object->serial = next_serial_++;
  object->identity = seed_ + object->serial;
  object->type = type;
  if (expected_slots > object->capacity_) reserve(*object, expected_slots);
  return object;
}

Object* Heap::clone(const Object* object) {
  const Object* source = view(object);
  Object* copy = allocate(source->layout, source->type, source->size_);
  copy->class_info = source->class_info;
  copy->content_ = source->content_;
  copy->size_ = source->size_;
  copy->name_filter_ = source->name_filter_;
  std::copy_n(source->names_, source->size_, copy->names_);
  std::copy_n(source->values_, source->size_, copy->values_);
  for (std::uint32_t position = 0; position < copy->size_; ++position) index_slot(*copy, position);
  return copy;
}

void Heap::recycle(const Object* scope) {
  if (scope->owner != owner_ || scope->index_ != nullptr) return;
  // Its entries in the log are ignored from now on: it will be younger than every mark that precedes them.
  auto* object = const_cast<Object*>(scope);
  object->size_ = 0;
  object->name_filter_ = 0;
  object->serial = next_serial_++;
  free_scopes_.push_back(object);
}

std::vector<Slot> Heap::slots(const Object* object) const {
  const Object* current = view(object);
  std::vector<Slot> present;
  present.reserve(current->size_);
  for (std::uint32_t position = 0; position < current->size_; ++position) {
    if (current->values_[position].present()) {
      present.push_back({current->names_[position], current->values_[position]});
    }
  }
  return present;
}

void Heap::set(const Object* object, Name name, Value value) {
  Object* target = object->owner == owner_ ? const_cast<Object*>(object) : writable(object);
  if (target->layout == Layout::Class) ++class_writes_;
  Value* cell = &target->content_;
  if (!name.empty()) {
    const std::uint32_t position = find(*target, name);
    if (position == target->size_) {
      if (position == target->capacity_) reserve(*target, position + 1);
      append(*target, name) = Value{};
    }
    cell = &target->values_[position];
  }
  if (!marked_serials_.empty() && existed_at(object, {0, marked_serials_.back()})) {
    log_.push_back({object, name, *cell});
  }
  *cell = value;
}

Heap::Mark Heap::mark() {
  marked_serials_.push_back(next_serial_);
  return {static_cast<std::uint32_t>(log_.size()), next_serial_};
}

void Heap::release(Mark mark) {
  if (!marked_serials_.empty() && marked_serials_.back() == mark.serial) {
    marked_serials_.pop_back();
  } else if (const auto found = std::ranges::lower_bound(marked_serials_, mark.serial);
             found != marked_serials_.end()) {
    marked_serials_.erase(found);
  }
  if (marked_serials_.empty()) log_.clear();
}

std::vector<Heap::Change> Heap::changes_since(Mark mark) const {
  std::vector<Change> changes;
  if (mark.position >= log_.size()) return changes;
  const std::span<const Change> written = std::span(log_).subspan(mark.position);
  changes.reserve(std::min<std::size_t>(written.size(), 32));
  // A hash table of positions in `changes`, counted from 1.
  const std::size_t mask = std::bit_ceil(2 * written.size()) - 1;
  thread_local std::vector<std::uint32_t> seen;
  seen.assign(mask + 1, 0);
  for (const Change& change : written) {
    if (!existed_at(change.object, mark)) continue;
    const auto is_other_cell = [&](std::uint32_t position) {
      return changes[position - 1].object != change.object || changes[position - 1].name != change.name;
    };
    std::size_t bucket = mix(reinterpret_cast<std::uintptr_t>(change.object), change.name.id()) & mask;
    while (seen[bucket] != 0 && is_other_cell(seen[bucket])) bucket = (bucket + 1) & mask;
    if (seen[bucket] != 0) continue;
    changes.push_back(change);
    seen[bucket] = static_cast<std::uint32_t>(changes.size());
  }
  return changes;
}

std::uint32_t Heap::find_indexed(const Object& object, Name name) {
  const std::uint32_t buckets = 2 * object.capacity_;
  for (std::uint32_t bucket = bucket_of(name, buckets);; bucket = (bucket + 1) & (buckets - 1)) {
    const std::uint32_t entry = object.index_[bucket];
    if (entry == 0) return object.size_;
    if (object.names_[entry - 1] == name) return entry - 1;
  }
}

void Heap::index_slot(Object& object, std::uint32_t position) {
  if (object.index_ == nullptr) return;
  const std::uint32_t buckets = 2 * object.capacity_;
  std::uint32_t bucket = bucket_of(object.names_[position], buckets);
  while (object.index_[bucket] != 0) bucket = (bucket + 1) & (buckets - 1);
  object.index_[bucket] = position + 1;
}

const Object* Heap::overlay_of(const Object* object) const {
  const auto found = overlay_.find(object);
  return found == overlay_.end() ? object : found->second;
}

Object* Heap::writable(const Object* object) {
  const Object* current = view(object);
  if (current->owner == owner_) return const_cast<Object*>(current);
  Object* copy = clone(object);
  overlay_[object] = copy;
  overlaid_.set(filter_bit(object));
  return copy;
}

void Heap::reserve(Object& object, std::uint32_t capacity) {
  std::uint32_t rounded = 4;
  while (rounded < capacity) rounded *= 2;
  object.names_ = std::copy_n(object.names_, object.size_, arena_.array<Name>(rounded)) - object.size_;
  object.values_ = std::copy_n(object.values_, object.size_, arena_.array<Value>(rounded)) - object.size_;
  object.capacity_ = rounded;
  if (rounded <= kIndexedFrom) return;
  object.index_ = arena_.array<std::uint32_t>(std::size_t{2} * rounded);
  std::fill_n(object.index_, 2 * rounded, 0);
  for (std::uint32_t position = 0; position < object.size_; ++position) index_slot(object, position);
}

}  // namespace tensorls
