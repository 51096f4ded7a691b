#pragma once

#include <bitset>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "analysis/values/arena.h"
#include "analysis/values/object.h"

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

  // `base` is a finished run whose overlay this one starts from.
  Heap(Arena& arena, std::uint64_t seed, const Heap* base);

  std::uint32_t owner() const { return owner_; }
  Object* allocate(Layout layout, const Object* type, std::uint32_t expected_slots = 0);
  Object* clone(const Object* object);
  // Gives back a scope that nothing refers to any more.
  void recycle(const Object* scope);

  // Gives a new object one of the slots that it was allocated for.
  static void initialise(Object& object, Name name, const Value& value) { append(object, name) = value; }

  // Null where there is no such slot. Valid until the next write.
  const Value* cell(const Object* object, Name name) const {
    const Object* current = view(object);
    const std::uint32_t position = find(*current, name);
    return position < current->size_ ? &current->values_[position] : nullptr;
  }
  Value get(const Object* object, Name name) const {
    const Value* found = cell(object, name);
    return found != nullptr ? *found : Value{};
  }
  Value content(const Object* object) const { return view(object)->content_; }
  std::vector<Slot> slots(const Object* object) const;  // Those present, in order of creation.

  // Differs from that of every other heap, and changes with each write to a class.
  std::uint64_t class_version() const { return std::uint64_t{owner_} << 32U | class_writes_; }

  void set(const Object* object, Name name, Value value);  // Absent deletes.
  void set_content(const Object* object, Value value) { set(object, Name(), value); }

  Mark mark();
  void release(Mark mark);
  // Each cell once, of the objects that existed at the mark.
  std::vector<Change> changes_since(Mark mark) const;
  Value current(const Change& cell) const {
    return cell.name.empty() ? content(cell.object) : get(cell.object, cell.name);
  }
  bool existed_at(const Object* object, Mark mark) const {
    return object->owner != owner_ || object->serial < mark.serial;
  }

 private:
  static constexpr std::size_t kFilterBits = 1024;
  static constexpr std::uint32_t kIndexedFrom = 32;

  static std::size_t filter_bit(const Object* object) {
    return (object->identity + object->owner * 97) % kFilterBits;
  }
  static std::uint64_t name_bit(Name name) { return std::uint64_t{1} << (name.id() % 64); }
  const Object* view(const Object* object) const {
    return object->owner == owner_ || !overlaid_[filter_bit(object)] ? object : overlay_of(object);
  }
  static std::uint32_t find(const Object& object, Name name) {
    if ((object.name_filter_ & name_bit(name)) == 0) return object.size_;
    if (object.index_ != nullptr) return find_indexed(object, name);
    std::uint32_t position = 0;
    while (position < object.size_ && object.names_[position] != name) ++position;
    return position;
  }
  static Value& append(Object& object, Name name) {
    const std::uint32_t position = object.size_++;
    object.names_[position] = name;
    object.name_filter_ |= name_bit(name);
    if (object.index_ != nullptr) index_slot(object, position);
    return object.values_[position];
  }
  static std::uint32_t find_indexed(const Object& object, Name name);
  static void index_slot(Object& object, std::uint32_t position);
  const Object* overlay_of(const Object* object) const;
  Object* writable(const Object* object);
  void reserve(Object& object, std::uint32_t capacity);

  Arena& arena_;
  std::uint32_t seed_;
  std::uint32_t owner_;
  std::uint32_t next_serial_ = 1;
  std::uint32_t class_writes_ = 0;
  std::vector<Object*> free_scopes_;
  std::vector<Change> log_;
  std::vector<std::uint32_t> marked_serials_;  // Ascending. Younger objects need no log.
  std::unordered_map<const Object*, const Object*> overlay_;
  std::bitset<kFilterBits> overlaid_;
};

}  // namespace tensorls
