#include "grammar/name.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <memory_resource>
#include <mutex>
#include <vector>

namespace tensorls {

std::array<Name::Entry*, std::size_t{1} << (32 - Name::kChunkBits)> Name::chunks_;

// Finding a name takes no lock; only adding one does.
class NameTable {
 public:
  NameTable() : current_(&tables_.emplace_back(kFirstSlots)) {}

  std::uint32_t intern(std::string_view text) {
    const std::uint64_t whole_hash = std::hash<std::string_view>{}(text);
    const auto hash = static_cast<std::uint32_t>(whole_hash);
    if (const std::uint32_t id = find(text, hash)) return id;
    const std::lock_guard lock(mutex_);
    if (const std::uint32_t id = find(text, hash)) return id;
    const std::uint32_t id = store(text, whole_hash);
    if (id > tables_.back().size() / 2) grow();
    insert(tables_.back(), std::uint64_t{hash} << 32 | id);
    return id;
  }

 private:
  static constexpr std::size_t kFirstSlots = 1U << 14U;
  using Slots = std::vector<std::atomic<std::uint64_t>>;  // Each is a hash above an id, or 0.

  std::uint32_t find(std::string_view text, std::uint32_t hash) const {
    const Slots& slots = *current_.load(std::memory_order_acquire);
    for (std::size_t index = hash;; ++index) {
      const std::uint64_t slot = slots[index & (slots.size() - 1)].load(std::memory_order_acquire);
      const auto id = static_cast<std::uint32_t>(slot);
      if (id == 0 || (slot >> 32 == hash && Name::entry_of(id).text == text)) return id;
    }
  }

  static void insert(Slots& slots, std::uint64_t slot) {
    const std::size_t mask = slots.size() - 1;
    std::size_t index = (slot >> 32) & mask;
    while (slots[index].load(std::memory_order_relaxed) != 0) index = (index + 1) & mask;
    slots[index].store(slot, std::memory_order_release);
  }

  void grow() {
    const Slots& old = tables_.back();
    Slots& larger = tables_.emplace_back(old.size() * 2);
    for (const auto& slot : old) {
      if (const std::uint64_t value = slot.load(std::memory_order_relaxed)) insert(larger, value);
    }
    current_.store(&larger, std::memory_order_release);
  }

  std::uint32_t store(std::string_view text, std::uint64_t hash) {
    const std::uint32_t id = ++count_;
    std::pmr::polymorphic_allocator<> allocator(&storage_);
    Name::Entry*& chunk = Name::chunks_[id >> Name::kChunkBits];
    if (chunk == nullptr) chunk = allocator.allocate_object<Name::Entry>(Name::kChunkSize);
    char* copy = allocator.allocate_object<char>(text.size() + 1);
    *std::copy(text.begin(), text.end(), copy) = '\0';
    std::construct_at(&Name::entry_of(id), Name::Entry{{copy, text.size()}, hash});
    return id;
  }

  std::mutex mutex_;
  std::pmr::monotonic_buffer_resource storage_;
  std::uint32_t count_ = 0;
  std::deque<Slots> tables_;  // Outgrown tables stay, as readers may still be in them.
  std::atomic<const Slots*> current_;
};

Name::Name(std::string_view text) {
  static auto* const table = new NameTable;  // Never destroyed: names outlive every other static.
  if (!text.empty()) id_ = table->intern(text);
}

}  // namespace tensorls
