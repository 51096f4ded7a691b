#include "analysis/values/arena.h"

#include <algorithm>

namespace tensorls {

void Arena::grow(std::size_t size) {
  constexpr std::size_t kSmallestBlock = std::size_t{8} << 10U;
  constexpr std::size_t kLargestBlock = std::size_t{1} << 20U;
  left_ = std::max(size, std::clamp(reserved_, kSmallestBlock, kLargestBlock));
  reserved_ += left_;
  next_ = blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(left_)).get();
}

}  // namespace tensorls
