#pragma once

#include <bitset>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "analysis/values/arena.h"
#include "analysis/values/object.h"
#include "analysis/values/short_list.h"

namespace tensorls {

struct Slot {
  Name name;
  Value value;
};

// Every read and write of an object goes through here. Objects of other runs are frozen: the first write
// to one copies it into this heap's overlay.
class Heap {
 public:
  // A point in the log of writes. The log only grows, so a mark stays valid until it is released.
  struct Mark {
    std::uint32_t position = 0;
    std::uint32_t serial = 0;
  };

  // A cell written since a mark. An empty name is the object's content.
  struct Change {
    const Object* object;
    Name name;
    Value before;
  };
  using Changes = ShortList<Change, 12>;

  // `base` is a finished run whose overlay this one starts from.
  Heap(Arena& arena, std::uint64_t seed, const Heap* base);

  std::uint32_t owner() const { return owner_; }
  void reseed(std::uint64_t seed) { seed_ = static_cast<std::uint32_t>(seed) - next_serial_; }
  std::vector<const Object*> overlaid_objects() const;
  void record_overlay_reads(std::unordered_set<const Object*>& objects) { overlay_reads_ = &objects; }
  Object* allocate(Layout layout, const Object* type, std::uint32_t expected_slots = 0) {
    const bool is_recycled = layout == Layout::Scope && !free_scopes_.empty();
    Object* object = is_recycled ? free_scopes_.back() : arena_.make<Object>();
    if (is_recycled) free_scopes_.pop_back();
    object->layout = layout;
    object->owner = owner_;
    object->serial = next_serial_++;
    object->identity = seed_ + object->serial;
    object->type = type;
    if (layout == Layout::Class) note_class_write();
    if (expected_slots > object->capacity_) reserve(*object, expected_slots);
    return object;
  }
  Object* clone(const Object* object);
  void flag_varying(const Object* object) {
    if (object->owner == owner_) const_cast<Object*>(object)->varies = true;
  }
  // Gives back a scope that nothing refers to any more.
  void recycle(const Object* scope);

  static SlotNames slot_names(std::span<const Name> names) {
    SlotNames slots{names};
    for (const Name name : names) slots.filter |= name_bit(name);
    return slots;
  }
  // Gives a new object the slots that it was allocated for. The caller fills them.
  static Value* initialise(Object& object, const SlotNames& slots) {
    Name* next = names_of(object);
    for (const Name name : slots.names) *next++ = name;
    object.name_filter_ = slots.filter;
    object.size_ = static_cast<std::uint32_t>(slots.names.size());
    if (is_indexed(object)) index_slots(object);
    return object.values_;
  }

  // As cell(), but null too for an object of another run.
  const Value* own_cell(const Object* object, Name name) const {
    return object->owner == owner_ && !is_indexed(*object) ? find(*object, name) : nullptr;
  }
  // Null where there is no such slot. Valid until the next write.
  const Value* cell(const Object* object, Name name) const { return find(*view(object), name); }
  Value get(const Object* object, Name name) const {
    const Value* found = cell(object, name);
    return found != nullptr ? *found : Value{};
  }
  Value content(const Object* object) const {
    if (object->owner == owner_) object->content_read_at_ = next_serial_;
    return view(object)->content_;
  }
  // For adding items at the end and nothing else, which does not count as reading.
  Value content_to_extend(const Object* object) const { return view(object)->content_; }
  bool content_may_be_read_since(const Object* object, Mark mark) const {
    return object->owner != owner_ || object->content_read_at_ >= mark.serial;
  }
  ShortList<Slot, 24> slots(const Object* object) const;  // Those present, in order of creation.

  // Heaps have the same one only while they see the same classes.
  std::uint64_t class_version() const { return class_version_; }

  void set(const Object* object, Name name, Value value);  // Absent deletes.
  // Gives a new object its content.
  static void initialise_content(Object& object, const Value& content) { object.content_ = content; }
  void set_content(const Object* object, Value value) { set(object, Name(), value); }

  Mark mark() {
    marked_serials_.push_back(++next_serial_);
    return {static_cast<std::uint32_t>(log_.size()), next_serial_};
  }
  void release(Mark mark);
  // Each cell once, of the objects that existed at the mark.
  Changes changes_since(Mark mark) const;
  Value current(const Change& cell) const {
    return cell.name.empty() ? view(cell.object)->content_ : get(cell.object, cell.name);
  }
  bool existed_at(const Object* object, Mark mark) const {
    return object->owner != owner_ || object->serial < mark.serial;
  }

 private:
  static constexpr std::size_t kFilterBits = 1024;
  static constexpr std::uint32_t kIndexedFrom = 32;

  static std::size_t filter_bit(const Object* object) {
    return reinterpret_cast<std::uintptr_t>(object) / 8 % kFilterBits;
  }
  static std::uint64_t name_bit(Name name) { return std::uint64_t{1} << (name.id() % 64); }
  const Object* view(const Object* object) const {
    return object->owner == owner_ || !overlaid_[filter_bit(object)] ? object : overlay_of(object);
  }
  static Name* names_of(const Object& object) {
    return reinterpret_cast<Name*>(object.values_ + object.capacity_);
  }
  static bool is_indexed(const Object& object) { return object.capacity_ > kIndexedFrom; }
  static std::uint32_t* index_of(const Object& object) {
    return reinterpret_cast<std::uint32_t*>(names_of(object) + object.capacity_);
  }
  static Value* find(const Object& object, Name name) {
    if ((object.name_filter_ & name_bit(name)) == 0) return nullptr;
    if (is_indexed(object)) return find_indexed(object, name);
    for (std::size_t position = 0; position < object.size_; ++position) {
      if (names_of(object)[position] == name) return &object.values_[position];
    }
    return nullptr;
  }
  static Value& append(Object& object, Name name) {
    const std::uint32_t position = object.size_++;
    names_of(object)[position] = name;
    object.name_filter_ |= name_bit(name);
    if (is_indexed(object)) index_slot(object, position);
    return object.values_[position];
  }
  static std::uint32_t bucket_of(Name name, std::uint32_t buckets) {
    return ((name.id() * 0x9E3779B1U) >> 12U) & (buckets - 1);
  }
  static Value* find_indexed(const Object& object, Name name) {
    const std::uint32_t buckets = 2 * object.capacity_;
    for (std::uint32_t bucket = bucket_of(name, buckets);; bucket = (bucket + 1) & (buckets - 1)) {
      const std::uint32_t entry = index_of(object)[bucket];
      if (entry == 0) return nullptr;
      if (names_of(object)[entry - 1] == name) return &object.values_[entry - 1];
    }
  }
  static void index_slot(Object& object, std::uint32_t position);
  static void index_slots(Object& object);
  const Object* overlay_of(const Object* object) const;
  void note_class_write() { class_version_ = std::uint64_t{owner_} << 32U | ++class_writes_; }
  Object* writable(const Object* object);
  void reserve(Object& object, std::uint32_t capacity);

  Arena& arena_;
  std::uint32_t seed_;
  std::uint32_t owner_;
  std::uint32_t next_serial_ = 1;
  std::uint32_t class_writes_ = 0;
  std::uint64_t class_version_;
  std::vector<Object*> free_scopes_;
  std::vector<Change> log_;
  std::vector<std::uint32_t> marked_serials_;  // Ascending. Younger objects need no log.
  std::unordered_map<const Object*, const Object*> overlay_;
  std::bitset<kFilterBits> overlaid_;
  std::unordered_set<const Object*>* overlay_reads_ = nullptr;
};

}  // namespace tensorls
