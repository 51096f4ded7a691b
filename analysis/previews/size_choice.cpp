#include "analysis/previews/size_choice.h"

#include <algorithm>
#include <ranges>

namespace tensorls::previews {
namespace {

constexpr int kMaxFormulaDepth = 24;
constexpr std::int64_t kLargestSize = 4096;
constexpr std::size_t kMaxConditions = 400;
constexpr int kMaxMends = 32;

const Symbol* symbol_of(const Value& size) {
  return size.is(Kind::Symbolic) ? polynomial::as_symbol(*size.polynomial) : nullptr;
}

std::int64_t floor_quotient(std::int64_t left, std::int64_t right) {
  return (left / right) - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
}

}  // namespace

void SizeChoice::wish(const Value& size, std::int64_t number) {
  if (const Symbol* symbol = symbol_of(size)) numbers_.try_emplace(symbol->id, number);
}

void SizeChoice::insist(const Value& size, std::int64_t number) {
  if (const Symbol* symbol = symbol_of(size)) {
    numbers_[symbol->id] = number;
    conditions_.push_back({size.polynomial, Predicate::Form::IsZero, true, number});
  }
}

void SizeChoice::learn(const Assumption* newest) {
  std::vector<const Assumption*> facts;
  for (const Assumption* fact = newest; fact != nullptr; fact = fact->previous) facts.push_back(fact);
  for (const Assumption* fact : std::views::reverse(facts)) {
    const Polynomial* size = fact->predicate->polynomial;
    if (size == nullptr || conditions_.size() >= kMaxConditions) continue;
    const auto is_same = [&](const Condition& each) {
      return each.size->hash == size->hash && each.form == fact->predicate->form && each.number == 0;
    };
    if (std::ranges::any_of(conditions_, is_same)) continue;
    conditions_.push_back({size, fact->predicate->form, fact->truth});
    const Rewrite* rewrite = fact->rewrite;
    if (rewrite == nullptr || rewrite->from.coefficient != 1 || rewrite->from.factors.size() != 1) continue;
    const Symbol* symbol = rewrite->from.factors.front().symbol;
    if (symbol != nullptr && value_of(*rewrite->to)) formulas_.try_emplace(symbol->id, rewrite->to);
  }
}

SizeChoice::Number SizeChoice::value_of(const Symbol& symbol, int depth) const {
  if (const auto formula = formulas_.find(symbol.id); formula != formulas_.end())
    return depth < kMaxFormulaDepth ? value_of(*formula->second, depth + 1) : std::nullopt;
  const auto number = numbers_.find(symbol.id);
  return number != numbers_.end() ? Number(number->second) : std::nullopt;
}

// Nothing if it depends on a size that was not invented.
SizeChoice::Number SizeChoice::value_of(const Polynomial& size, int depth) const {
  std::int64_t sum = 0;
  for (const Term& term : size.terms) {
    std::int64_t product = term.coefficient;
    for (const Factor& factor : term.factors) {
      const bool is_symbol = factor.symbol != nullptr;
      const Number top = is_symbol ? value_of(*factor.symbol, depth) : value_of(*factor.numerator, depth);
      const Number bottom = is_symbol ? 1 : value_of(*factor.denominator, depth);
      if (!top || !bottom || *bottom <= 0 ||
          __builtin_mul_overflow(product, floor_quotient(*top, *bottom), &product))
        return std::nullopt;
    }
    if (__builtin_add_overflow(sum, product, &sum)) return std::nullopt;
  }
  return sum;
}

bool SizeChoice::holds(const Condition& condition) const {
  const Number value = value_of(*condition.size);
  if (!value) return false;
  return (condition.form == Predicate::Form::IsZero ? *value == condition.number : *value >= 0) ==
         condition.truth;
}

void SizeChoice::add_free_symbols(const Polynomial& size, std::vector<std::uint64_t>& symbols,
                                  int depth) const {
  if (depth >= kMaxFormulaDepth) return;
  for (const Term& term : size.terms) {
    for (const Factor& factor : term.factors) {
      if (factor.symbol == nullptr) {
        add_free_symbols(*factor.denominator, symbols, depth);
        add_free_symbols(*factor.numerator, symbols, depth);
      } else if (const auto formula = formulas_.find(factor.symbol->id); formula != formulas_.end()) {
        add_free_symbols(*formula->second, symbols, depth + 1);
      } else if (std::ranges::count(symbols, factor.symbol->id) == 0) {
        symbols.push_back(factor.symbol->id);
      }
    }
  }
}

// Larger numbers are tried first, since a size of 1 satisfies too much.
bool SizeChoice::move_together(const std::vector<std::uint64_t>& symbols,
                               const std::vector<const Condition*>& wanted) {
  const auto before = numbers_;
  const std::int64_t start = std::min(numbers_[symbols.front()], kLargestSize);
  for (std::int64_t step = 1; step < kLargestSize; ++step) {
    for (const std::uint64_t symbol : symbols)
      numbers_[symbol] = start + step <= kLargestSize ? start + step : kLargestSize - step;
    if (std::ranges::all_of(wanted, [&](const Condition* each) { return holds(*each); })) return true;
  }
  numbers_ = before;
  return false;
}

// Changes one size, or two equal ones such as an image's sides, and breaks no earlier condition.
bool SizeChoice::mend(std::size_t broken) {
  std::vector<const Condition*> wanted{&conditions_[broken]};
  for (const Condition& earlier : std::span(conditions_).first(broken)) {
    if (holds(earlier)) wanted.push_back(&earlier);
  }
  std::vector<std::uint64_t> symbols;
  add_free_symbols(*conditions_[broken].size, symbols);
  std::ranges::stable_sort(symbols, std::greater(), [&](std::uint64_t symbol) { return numbers_[symbol]; });
  if (move_any(symbols, wanted)) return true;
  // An image may have one channel.
  const auto before = numbers_;
  for (std::size_t index = 0; index < symbols.size() && symbols.size() > 2; ++index) {
    std::vector<std::uint64_t> others = symbols;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
    numbers_[symbols[index]] = 1;
    const bool are_alike = numbers_[others.front()] == numbers_[others.back()];
    if (are_alike && move_together(others, wanted)) return true;
    numbers_ = before;
  }
  return false;
}

bool SizeChoice::move_any(const std::vector<std::uint64_t>& symbols,
                          const std::vector<const Condition*>& wanted) {
  for (std::size_t index = 0; index < symbols.size(); ++index) {
    const bool has_twin =
        index + 1 < symbols.size() && numbers_[symbols[index]] == numbers_[symbols[index + 1]];
    if (has_twin && move_together({symbols[index], symbols[index + 1]}, wanted)) return true;
    if (move_together({symbols[index]}, wanted)) return true;
  }
  return false;
}

bool SizeChoice::solve() {
  bool holds_all = true;
  int mends = 0;
  for (std::size_t index = 0; index < conditions_.size(); ++index) {
    if (value_of(*conditions_[index].size) && !holds(conditions_[index]))
      holds_all = ++mends <= kMaxMends && mend(index) && holds_all;
  }
  return holds_all;
}

std::int64_t SizeChoice::number_for(const Value& size) const {
  return size.is(Kind::Symbolic) ? value_of(*size.polynomial).value_or(1) : size.integer;
}

}  // namespace tensorls::previews
