#include "analysis/values/heap.h"

#include <algorithm>
#include <atomic>
#include <bit>

namespace tensorls {
namespace {

constexpr std::size_t kFewWrites = 16;

bool is_same_cell(const Heap::Change& one, const Heap::Change& other) {
  return one.object == other.object && one.name == other.name;
}

std::uint32_t next_owner() {
  static std::atomic<std::uint32_t> count{0};
  return ++count;
}

}  // namespace

Heap::Heap(Arena& arena, std::uint64_t seed, const Heap* base)
    : arena_(arena),
      seed_(static_cast<std::uint32_t>(seed)),
      owner_(next_owner()),
      class_version_(base != nullptr ? base->class_version_ : std::uint64_t{owner_} << 32U) {
  if (base == nullptr) return;
  overlay_ = base->overlay_;
  overlaid_ = base->overlaid_;
}

Object* Heap::clone(const Object* object) {
  const Object* source = view(object);
  Object* copy = allocate(source->layout, source->type, source->size_);
  copy->class_info = source->class_info;
  copy->varies = source->varies;
  copy->content_ = source->content_;
  copy->size_ = source->size_;
  copy->name_filter_ = source->name_filter_;
  std::copy_n(names_of(*source), source->size_, names_of(*copy));
  std::copy_n(source->values_, source->size_, copy->values_);
  if (is_indexed(*copy)) index_slots(*copy);
  return copy;
}

void Heap::recycle(const Object* scope) {
  if (scope->owner != owner_ || is_indexed(*scope)) return;
  // Its entries in the log are ignored from now on: it will be younger than every mark that precedes them.
  auto* object = const_cast<Object*>(scope);
  object->size_ = 0;
  object->name_filter_ = 0;
  object->serial = next_serial_++;
  free_scopes_.push_back(object);
}

ShortList<Slot, 24> Heap::slots(const Object* object) const {
  const Object* current = view(object);
  ShortList<Slot, 24> present;
  for (std::uint32_t position = 0; position < current->size_; ++position) {
    if (current->values_[position].present()) {
      present.push_back({names_of(*current)[position], current->values_[position]});
    }
  }
  return present;
}

void Heap::set(const Object* object, Name name, Value value) {
  Object* target = object->owner == owner_ ? const_cast<Object*>(object) : writable(object);
  if (target->layout == Layout::Class) note_class_write();
  Value* cell = name.empty() ? &target->content_ : find(*target, name);
  if (cell == nullptr) {
    if (target->size_ == target->capacity_) reserve(*target, target->size_ + 1);
    cell = &(append(*target, name) = Value{});
  }
  if (!marked_serials_.empty() && existed_at(object, {0, marked_serials_.back()})) {
    log_.push_back({object, name, *cell});
  }
  *cell = value;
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

Heap::Changes Heap::changes_since(Mark mark) const {
  Changes changes;
  if (mark.position >= log_.size()) return changes;
  const std::span<const Change> written = std::span(log_).subspan(mark.position);
  if (written.size() <= kFewWrites) {
    for (const Change& change : written) {
      const auto is_same = [&](const Change& other) { return is_same_cell(change, other); };
      if (existed_at(change.object, mark) && std::ranges::none_of(changes, is_same))
        changes.push_back(change);
    }
    return changes;
  }
  // A hash table of positions in `changes`, counted from 1.
  const std::size_t mask = std::bit_ceil(2 * written.size()) - 1;
  thread_local std::vector<std::uint32_t> seen;
  seen.assign(mask + 1, 0);
  for (const Change& change : written) {
    if (!existed_at(change.object, mark)) continue;
    std::size_t bucket = mix(reinterpret_cast<std::uintptr_t>(change.object), change.name.id()) & mask;
    while (seen[bucket] != 0 && !is_same_cell(changes[seen[bucket] - 1], change))
      bucket = (bucket + 1) & mask;
    if (seen[bucket] != 0) continue;
    changes.push_back(change);
    seen[bucket] = static_cast<std::uint32_t>(changes.size());
  }
  return changes;
}

void Heap::index_slot(Object& object, std::uint32_t position) {
  const std::uint32_t buckets = 2 * object.capacity_;
  std::uint32_t bucket = bucket_of(names_of(object)[position], buckets);
  while (index_of(object)[bucket] != 0) bucket = (bucket + 1) & (buckets - 1);
  index_of(object)[bucket] = position + 1;
}

void Heap::index_slots(Object& object) {
  for (std::uint32_t position = 0; position < object.size_; ++position) index_slot(object, position);
}

const Object* Heap::overlay_of(const Object* object) const {
  const auto found = overlay_.find(object);
  if (found == overlay_.end()) return object;
  if (overlay_reads_ != nullptr) overlay_reads_->insert(object);
  return found->second;
}

std::vector<const Object*> Heap::overlaid_objects() const {
  std::vector<const Object*> objects;
  objects.reserve(overlay_.size());
  for (const auto& [object, copy] : overlay_) objects.push_back(object);
  return objects;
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
  // Most instances are layers, which have several attributes.
  const std::uint32_t rounded =
      std::max(std::bit_ceil(capacity), object.layout == Layout::Instance ? 8U : 4U);
  const std::size_t slot_bytes =
      sizeof(Value) + sizeof(Name) + (rounded > kIndexedFrom ? 2 * sizeof(std::uint32_t) : 0);
  auto* const values = reinterpret_cast<Value*>(arena_.array<std::byte>(rounded * slot_bytes));
  const Value* const old_values = std::exchange(object.values_, values);
  const auto* const old_names =
      reinterpret_cast<const Name*>(old_values + std::exchange(object.capacity_, rounded));
  std::uninitialized_copy_n(old_values, object.size_, values);
  std::uninitialized_copy_n(old_names, object.size_, names_of(object));
  if (!is_indexed(object)) return;
  std::fill_n(index_of(object), 2 * rounded, 0);
  index_slots(object);
}

}  // namespace tensorls
