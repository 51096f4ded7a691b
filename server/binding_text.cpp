#include "server/binding_text.h"

#include <algorithm>

namespace tensorls::server {

std::string describe_values(const Binding& binding, std::size_t most,
                            std::string (*describe)(const TensorSummary&)) {
  std::vector<std::string> distinct;
  for (const TensorSummary& value : binding.values) {
    std::string text = describe(value);
    if (!text.empty() && std::ranges::count(distinct, text) == 0) distinct.push_back(std::move(text));
  }
  std::string line;
  for (std::size_t i = 0; i < std::min(most, distinct.size()); ++i)
    line += (i == 0 ? "" : " | ") + distinct[i];
  if (distinct.size() > most) line += " | " + std::to_string(distinct.size() - most) + " more";
  return line;
}

}  // namespace tensorls::server
