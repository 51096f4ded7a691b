#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>

namespace tensorls {

// A list that needs no allocation while it is short, as arguments, shapes and terms nearly always are.
template <typename T, std::size_t Inline = 8>
class ShortList {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  ShortList() {}  // NOLINT(modernize-use-equals-default): the union leaves its items uninitialised.
  explicit ShortList(std::span<const T> items) { append(items); }
  ShortList(std::initializer_list<T> items) { append(items); }
  ShortList(const ShortList& other) { append(other); }
  ShortList& operator=(const ShortList& other) {
    if (this == &other) return *this;
    size_ = 0;
    append(other);
    return *this;
  }
  ~ShortList() { free_spilled(); }

  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }
  T& back() { return items_[size_ - 1]; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  void push_back(T item) {
    if (size_ == capacity_) grow(size_ + 1);
    std::construct_at(items_ + size_++, item);
  }
  // They must lie outside this list.
  void append(std::span<const T> items) {
    if (size_ + items.size() > capacity_) grow(size_ + items.size());
    T* next = end();
    for (const T& item : items) std::construct_at(next++, item);
    size_ += items.size();
  }
  void insert(std::size_t index, T item) {
    push_back(item);
    std::rotate(begin() + index, end() - 1, end());
  }
  void erase(std::size_t first, std::size_t last) {
    std::copy(begin() + last, end(), begin() + first);
    size_ -= last - first;
  }
  void truncate(std::size_t size) { size_ = size; }

 private:
  [[gnu::noinline]] void grow(std::size_t least) {
    const std::size_t capacity = std::max(least, 4 * capacity_);
    T* larger = std::allocator<T>().allocate(capacity);
    std::uninitialized_copy(begin(), end(), larger);
    free_spilled();
    items_ = larger;
    capacity_ = capacity;
  }
  void free_spilled() {
    if (capacity_ > Inline) std::allocator<T>().deallocate(items_, capacity_);
  }

  T* items_ = inline_;
  std::size_t size_ = 0;
  std::size_t capacity_ = Inline;
  union {
    T inline_[Inline];
  };
};

}  // namespace tensorls
