#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

// Each target defines this. libFuzzer calls it, or else replay.cpp does.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace tensorls {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

// A fuzzer notices only a crash.
inline void abort_unless(bool holds, std::string_view complaint) {
  if (holds) return;
  std::cerr << complaint << '\n';
  std::abort();
}

}  // namespace tensorls
