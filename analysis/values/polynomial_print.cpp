#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "analysis/values/terms.h"

namespace tensorls::polynomial {
namespace {

// How tightly a text binds, as in Python.
enum class Level : std::uint8_t { Sum, Division, Product, Atom };

struct Text {
  std::string text;
  Level level = Level::Atom;
  std::uint32_t order = UINT32_MAX;  // Of its earliest symbol.

  std::string within(Level least) const { return level < least ? "(" + text + ")" : text; }
};

struct Addend {
  bool negative;
  Text text;
};

bool is_named(const Polynomial& size) {
  const auto has_name = [](const Factor& factor) {
    return factor.symbol != nullptr ? !factor.symbol->name.empty()
                                    : is_named(*factor.numerator) && is_named(*factor.denominator);
  };
  return std::ranges::all_of(size.terms,
                             [&](const Term& term) { return std::ranges::all_of(term.factors, has_name); });
}

class Printer {
 public:
  Text print(const Polynomial& size) {
    std::vector<Addend> addends;
    const Polynomial* rest = &size;
    while (const auto remainder = find_remainder(scratch_, *rest)) {
      addends.push_back(product(remainder->multiplier, {division(remainder->quotient, " % ")}));
      rest = remainder->rest;
    }
    for (const Term& term : rest->terms) {
      std::vector<Text> factors;
      factors.reserve(term.factors.size());
      for (const Factor& factor : term.factors) factors.push_back(print(factor));
      addends.push_back(product(term.coefficient, std::move(factors)));
    }
    return sum(std::move(addends));
  }

 private:
  Text print(const Factor& factor) {
    if (factor.symbol == nullptr) return division(factor, " // ");
    return {factor.symbol->name.str(), Level::Atom, factor.symbol->order};
  }

  Text division(const Factor& quotient, const char* sign) {
    const Text left = print(*quotient.numerator);
    const Text right = print(*quotient.denominator);
    return {left.within(Level::Product) + sign + right.within(Level::Atom), Level::Division,
            std::min(left.order, right.order)};
  }

  static Addend product(std::int64_t coefficient, std::vector<Text> factors) {
    const bool negative = coefficient < 0;
    const std::int64_t magnitude = std::abs(coefficient);
    if (factors.empty()) return {negative, {std::to_string(magnitude)}};
    if (magnitude == 1 && factors.size() == 1) return {negative, std::move(factors[0])};
    std::ranges::sort(factors, {}, [](const Text& text) { return std::tie(text.order, text.text); });
    Text result{magnitude == 1 ? "" : std::to_string(magnitude), Level::Product, factors[0].order};
    for (const Text& factor : factors)
      result.text += (result.text.empty() ? "" : "*") + factor.within(Level::Atom);
    return {negative, std::move(result)};
  }

  static Text sum(std::vector<Addend> addends) {
    if (addends.empty()) return {"0"};
    if (addends.size() == 1 && !addends[0].negative) return std::move(addends[0].text);
    std::ranges::sort(addends, {},
                      [](const Addend& addend) { return std::tie(addend.text.order, addend.text.text); });
    Text result{"", Level::Sum, addends[0].text.order};
    const auto positive = std::ranges::find(addends, false, &Addend::negative);
    if (positive != addends.end()) std::rotate(addends.begin(), positive, positive + 1);
    result.text = addends[0].negative ? "-" + addends[0].text.within(Level::Product) : addends[0].text.text;
    for (const Addend& addend : std::span(addends).subspan(1)) {
      result.text += (addend.negative ? " - " : " + ") + addend.text.text;
    }
    return result;
  }

  Arena scratch_;
};

}  // namespace

std::optional<std::string> print(const Polynomial& size) {
  if (const Symbol* bare = as_symbol(size))
    return bare->name.empty() ? std::nullopt : std::optional(bare->name.str());
  if (!is_named(size)) return std::nullopt;
  return Printer().print(size).text;
}

}  // namespace tensorls::polynomial
