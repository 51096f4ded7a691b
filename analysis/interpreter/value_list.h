#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace tensorls {

// A list that stays on the stack while it is short, as the arguments of a call nearly always are.
template <typename T>
class ValueList {
 public:
  ValueList() {}  // NOLINT(modernize-use-equals-default): the union leaves its items uninitialised.

  void push_back(const T& item) {
    if (size_ == kInline) spilled_.assign(inline_, inline_ + kInline);
    if (size_ < kInline) {
      new (&inline_[size_]) T(item);
    } else {
      spilled_.push_back(item);
    }
    ++size_;
  }
  void append(std::span<const T> items) {
    for (const T& item : items) push_back(item);
  }

  std::size_t size() const { return size_; }
  std::span<T> view() { return {size_ <= kInline ? inline_ : spilled_.data(), size_}; }

 private:
  static constexpr std::size_t kInline = 12;

  union {
    T inline_[kInline];
  };
  std::vector<T> spilled_;
  std::size_t size_ = 0;
};

}  // namespace tensorls
