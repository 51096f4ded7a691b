#pragma once

#include <optional>

#include "analysis/previews/plan.h"
#include "analysis/previews/statements.h"

namespace tensorls::previews {

struct Selection {
  ByteRange range;
  Block statements;  // Neighbours in one block; for an expression, the one that holds it.
  bool is_expression = false;

  const Statement& first() const { return *statements.front(); }
};

// Nothing if the range holds no code. A function that is selected alone stands for its body.
std::optional<Selection> grow_selection(const Statements& statements, ByteRange range);
std::vector<ShownName> names_to_show(const Selection& selection);

}  // namespace tensorls::previews
