// An input is a Python file. One that ends in the name of a dialect is checked for that too.
#include <algorithm>

#include "analysis/workspace/dialect_names.h"
#include "tests/fuzz/checked_analysis.h"
#include "tests/fuzz/target.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tensorls;
  const std::string_view source = as_text(data, size);
  const auto* dialect =
      std::ranges::find_if(kDialectNames, [&](std::string_view name) { return source.ends_with(name); });
  analyze_checked(std::string(source), dialect != kDialectNames.end() ? *dialect : "");
  return 0;
}
