#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "analysis/values/heap.h"

namespace tensorls {

class Run;

struct Arguments {
  Values positional;  // May hold a Gap, from `*unknown`.
  std::span<const Slot> keywords;
  bool more_keywords = false;  // From `**unknown`.

  std::size_t size() const { return positional.size(); }
  const Value& operator[](std::size_t index) const { return positional[index]; }
  // By position or by name; Absent if it was not given.
  Value get(std::size_t index, Name name) const { return index < size() ? positional[index] : keyword(name); }
  Value keyword(Name name) const {
    for (const Slot& slot : keywords) {
      if (slot.name == name) return slot.value;
    }
    return {};
  }
};

// A function that the catalog reaches as `tensorls.NAME`. As a class attribute it binds like any function.
// Unless a flag says otherwise it is called once for each alternative of a Choice argument, and is not
// called at all, giving Unknown, when the arguments hold a Gap or are too few.
struct Native {
  static constexpr std::uint8_t kTakesChoices = 1, kTakesGap = 2;

  std::string_view name;
  Value (*function)(Run& run, const Arguments& arguments);
  std::uint8_t required = 0;  // Positional arguments.
  std::uint8_t flags = 0;
};

using NativeTable = std::span<const Native>;

}  // namespace tensorls
