#include "analysis/queries/axis_words.h"

#include <algorithm>

#include "analysis/values/join.h"
#include "analysis/values/sizes.h"
#include "grammar/characters.h"

namespace tensorls::queries {
namespace {

constexpr std::int64_t kLargestFactor = std::int64_t{1} << 30;
constexpr std::size_t kLongestExpression = 40;

// Of `784` or `16 * 5 * 5`.
std::optional<std::int64_t> literal_product(const Node& node) {
  if (node.is(NodeKind::Integer)) return node.integer;
  if (!node.is(NodeKind::Binary) || node.op() != Operator::Multiply) return std::nullopt;
  const auto left = literal_product(node[0]);
  const auto right = literal_product(node[1]);
  return left && right && std::max(*left, *right) < kLargestFactor ? std::optional(*left * *right)
                                                                   : std::nullopt;
}

// A leading underscore would make the axis anonymous.
std::string_view usable(Name name) {
  const std::string_view text =
      name.text().substr(std::min(name.text().size(), name.text().find_first_not_of('_')));
  const bool is_word =
      grammar::kNameCharacters.skip(text, 0) == text.size() && !grammar::is_digit(grammar::char_at(text, 0));
  return is_word ? text : "";
}

}  // namespace

AxisWords::AxisWords(World& world, const Cursor& definition) : world_(world) {
  definition.walk([&](const Cursor& each) {
    const std::optional<std::int64_t> number = literal_product(each.node());
    if (number) stated_.insert(*number);
    // A default, of a parameter or of a field, is only one of the values that callers may give.
    const bool is_field = each.is(NodeKind::AnnotatedAssign) && each.parent().parent().is(NodeKind::ClassDef);
    return !each.is(NodeKind::Parameter) && !is_field;
  });
}

std::string AxisWords::name_for(std::uint64_t key, std::string_view stem) {
  std::string& name = names_[key];
  for (int copy = 1; name.empty(); ++copy) {
    std::string candidate = std::string(stem) + (copy == 1 ? "" : std::to_string(copy));
    if (taken_.insert(candidate).second) name = std::move(candidate);
  }
  return name;
}

bool AxisWords::is_bound(const Polynomial& size) const {
  return std::ranges::all_of(size.terms, [&](const Term& term) {
    return std::ranges::all_of(term.factors, [&](const Factor& factor) {
      return factor.symbol != nullptr ? bound_.contains(factor.symbol->id)
                                      : is_bound(*factor.numerator) && is_bound(*factor.denominator);
    });
  });
}

std::string AxisWords::word(const Value& axis, bool is_parameter) {
  if (axis.is(Kind::Gap)) {
    const std::uint64_t key = mix(1, identity_hash(axis.gap->length));
    return is_parameter || names_.contains(key) ? "*" + name_for(key, "batch") : "...";
  }
  const Value size = as_size(world_, axis);
  if (size.is(Kind::Int) && stated_.contains(size.integer)) return std::to_string(size.integer);
  const Symbol* symbol = size.is(Kind::Symbolic) ? polynomial::as_symbol(*size.polynomial) : nullptr;
  if (size.is(Kind::Symbolic) && symbol == nullptr && is_bound(*size.polynomial)) {
    std::string expression = polynomial::print(*size.polynomial).value_or("");
    std::erase(expression, ' ');
    if (!expression.empty() && expression.size() <= kLongestExpression) return expression;
  }
  // Two numbers from elsewhere may be equal by chance, so each has a name of its own.
  const std::uint64_t key = size.is(Kind::Symbolic) ? size.polynomial->hash : world_.fresh_id();
  const std::string_view stem = usable(symbol != nullptr   ? symbol->name
                                       : size.has_origin() ? size.origin()->label
                                                           : Name());
  if (stem.empty() && !is_parameter && !names_.contains(key)) return "_";
  std::string name = name_for(key, stem.empty() ? "dim" : stem);
  if (binds_ && symbol != nullptr && name == symbol->name.text()) bound_.insert(symbol->id);
  return name;
}

std::string AxisWords::join(const Value& shape, bool is_parameter) {
  std::string text;
  for (const Value& axis : shape.items()) text += (text.empty() ? "" : " ") + word(axis, is_parameter);
  return text;
}

std::string AxisWords::of_parameter(const Value& shape, bool is_optional) {
  binds_ = !is_optional;
  return join(shape, true);
}

std::string AxisWords::of_result(const Value& shape) {
  binds_ = false;
  return join(shape, false);
}

}  // namespace tensorls::queries
