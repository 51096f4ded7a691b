#pragma once

#include <cstddef>

namespace tensorls::grammar {

// A vector or string that starts empty, with the memory of the last one that its thread finished with.
template <typename Container>
class Recycled : public Container {
 public:
  Recycled() { this->swap(spare()); }
  Recycled(const Recycled&) = delete;
  Recycled& operator=(const Recycled&) = delete;
  ~Recycled() {
    this->clear();
    if (this->capacity() > spare().capacity() && this->capacity() <= kLargestKept) this->swap(spare());
  }

 private:
  static constexpr std::size_t kLargestKept = 4096;

  static Container& spare() {
    thread_local Container container;
    return container;
  }
};

}  // namespace tensorls::grammar
