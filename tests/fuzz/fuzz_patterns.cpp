// An input is a line for each of: the function, its pattern, and the shapes of the operands. A shape has a
// character for each axis: a digit is a size, `.` a run of axes, and anything else an unknown size.
#include <array>

#include "analysis/rules/words.h"
#include "tests/fuzz/checked_analysis.h"
#include "tests/fuzz/target.h"

namespace tensorls {
namespace {

constexpr std::size_t kMaxOperands = 4;

constexpr std::string_view kImports = R"(
import einops, numpy, torch
from jaxtyping import Float
from missing import n, sizes
)";

// Chosen by the first character, which is the index as a digit.
constexpr std::array<std::string_view, 8> kUses{"y = torch.einsum(pattern, *operands)",
                                                "y = numpy.einsum(pattern, *[x.numpy() for x in operands])",
                                                "y = einops.rearrange(operands[0], pattern)",
                                                "y = einops.rearrange(operands, pattern, h=2, w=n)",
                                                "y = einops.reduce(operands[0], pattern, 'sum', h=2)",
                                                "y = einops.repeat(operands[0], pattern, h=3, **sizes)",
                                                "y = einops.einsum(*operands, pattern)",
                                                R"(
def called(x: Float[torch.Tensor, pattern]) -> Float[torch.Tensor, pattern]:
    return operands[-1]
def uncalled(x: Float[torch.Tensor, pattern], y: Float[torch.Tensor, pattern]):
    return x + y
y = called(operands[0])
)"};

std::string string_literal(std::string_view text) {
  std::string literal = "'";
  for (const char letter : text) literal.append(letter == '\'' || letter == '\\' ? "\\" : "") += letter;
  return literal + "'";
}

std::string operand(std::string_view shape) {
  std::string sizes;
  for (const char axis : shape) {
    sizes += rules::is_digit(axis) ? std::string(1, axis) : axis == '.' ? "*sizes" : "int(n)";
    sizes += ", ";
  }
  return "torch.ones((" + sizes + "))";
}

}  // namespace
}  // namespace tensorls

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tensorls;
  const std::vector<std::string_view> lines = rules::split_at(as_text(data, size), '\n');
  if (lines.size() < 3 || lines.size() > 2 + kMaxOperands || lines[0].size() != 1) return -1;
  std::string program = std::string(kImports) + "pattern = " + string_literal(lines[1]) + "\noperands = [";
  for (std::size_t i = 2; i < lines.size(); ++i) program += operand(lines[i]) + ", ";
  program.append("]\n").append(kUses[data[0] % kUses.size()]);
  analyze_checked(std::move(program));
  return 0;
}
