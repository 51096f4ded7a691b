#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace tensorls::runtime {

// An answer with every key and no values, for an evaluation that Python did not report on.
nlohmann::json bare_answer(std::string_view status, const std::string& message);

struct CellLine {
  std::size_t cell = 0;
  std::uint32_t line = 1;
};

// An answer counts lines in the text that was evaluated. This counts them in a notebook's cells instead.
void count_lines_in_cells(nlohmann::json& answer, const std::function<CellLine(std::uint32_t line)>& locate);

}  // namespace tensorls::runtime
