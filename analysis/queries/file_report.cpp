#include "analysis/queries/file_report.h"

namespace tensorls {

const ExpressionFact* FileReport::expression_at(std::uint32_t offset) const {
  const ExpressionFact* innermost = nullptr;
  for (const ExpressionFact& fact : expressions) {
    if (fact.range.begin > offset) break;
    const bool is_smaller = innermost == nullptr ||
                            fact.range.end - fact.range.begin < innermost->range.end - innermost->range.begin;
    if (fact.range.contains(offset) && is_smaller) innermost = &fact;
  }
  return innermost;
}

}  // namespace tensorls
