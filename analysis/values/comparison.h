#pragma once

#include "grammar/syntax.h"

namespace tensorls {

// `comparison` is one of the six.
template <typename T>
bool holds(Operator comparison, const T& left, const T& right) {
  switch (comparison) {
    case Operator::Equal:
      return left == right;
    case Operator::NotEqual:
      return left != right;
    case Operator::Less:
      return left < right;
    case Operator::LessEqual:
      return left <= right;
    case Operator::Greater:
      return left > right;
    default:
      return left >= right;
  }
}

}  // namespace tensorls
