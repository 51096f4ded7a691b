#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace tensorls {

// Memory that is freed all at once. No destructor runs.
class Arena {
 public:
  template <typename T, typename... Fields>
  T* make(Fields&&... fields) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (allocate(sizeof(T))) T{std::forward<Fields>(fields)...};
  }

  // Uninitialised.
  template <typename T>
  T* array(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    return static_cast<T*>(allocate(sizeof(T[1]) * count));
  }

  template <typename T>
  std::span<const T> copy(std::span<const T> items) {
    T* copied = array<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), copied);
    return {copied, items.size()};
  }

  std::size_t bytes() const { return reserved_; }

 private:
  void* allocate(std::size_t size) {
    size = (size + 7) & ~std::size_t{7};
    if (size > left_) grow(size);
    left_ -= size;
    return std::exchange(next_, next_ + size);
  }
  void grow(std::size_t size);

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::byte* next_ = nullptr;
  std::size_t left_ = 0;
  std::size_t reserved_ = 0;
};

// Identities of symbols, unknowns and predicates are hashes, so that they are the same in every run.
constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t bits = (seed ^ (seed >> 29U)) * 0x9E3779B97F4A7C15ULL + value + 0x632BE59BD9B4E019ULL;
  bits = (bits ^ (bits >> 32U)) * 0xD6E8FEB86659FD93ULL;
  return bits ^ (bits >> 32U);
}

}  // namespace tensorls
