#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/values/object.h"

// Shapes as people write them in comments and docstrings: `(B, T, n_embd)`, `[N, 3, 224, 224]`.
namespace tensorls {

inline constexpr std::string_view kAnyAxes = "...";

struct ShapeNote {
  std::vector<std::string> axes;  // A name, a number, an expression, or kAnyAxes.
  ByteRange range;                // Within the text that was searched, brackets included.
};

std::optional<ShapeNote> first_shape_note(std::string_view text);
std::optional<std::int64_t> axis_number(std::string_view axis);
bool is_axis_name(std::string_view axis);
// The comment on the line that holds `offset`, from there on. Empty if there is none.
ByteRange comment_after(const SyntaxTree& file, std::uint32_t offset);
// What the parameter's annotation, the comments around it or the docstring say of its shape.
std::optional<std::vector<std::string>> documented_axes(const FunctionInfo& function, const Node& parameter);

}  // namespace tensorls
