#include "analysis/entries/local_names.h"

#include <algorithm>

#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

constexpr std::size_t kMaxBindings = 32;
constexpr std::size_t kLongestPlainAxis = 12;  // A longer expression gives way to the function's name for it,
constexpr std::size_t kLongestForeignAxis = 32;  // and one longer than this to any function's.

bool is_longer(const Polynomial& size, std::size_t limit) {
  const std::optional<std::string> text = polynomial::print(size);
  return !text || text->size() > limit;
}

// The one symbol that a size depends on: H, for `(H + 1) // 2`. Empty if there are several.
Name sole_symbol(const Polynomial& size) {
  const auto varies = [](const Term& term) { return !term.factors.empty(); };
  if (std::ranges::count_if(size.terms, varies) != 1 || size.terms.front().factors.size() != 1) return {};
  const Factor& factor = size.terms.front().factors.front();
  return factor.symbol != nullptr ? factor.symbol->name : sole_symbol(*factor.numerator);
}

Name role_of(const Value& size) {
  const Symbol* symbol = size.is(Kind::Symbolic) ? polynomial::as_symbol(*size.polynomial) : nullptr;
  if (symbol != nullptr) return symbol->name;
  if (size.has_origin() && !size.origin()->label.empty()) return size.origin()->label;
  const Name source = size.is(Kind::Symbolic) ? sole_symbol(*size.polynomial) : Name();
  return source.empty() ? source : Name(source.str() + "'");
}

}  // namespace

void LocalNames::bind(Name name, const Value& size) {
  if (name != "_"_name && bindings_.size() < kMaxBindings && !binds(name)) bindings_.push_back({name, size});
}

void LocalNames::bind_if_long(Name name, const Value& size) {
  if (!binds(name) && polynomial::as_symbol(*size.polynomial) == nullptr &&
      is_longer(*size.polynomial, kLongestForeignAxis))
    bind(name, size);
}

bool LocalNames::binds(Name name) const { return std::ranges::count(bindings_, name, &Binding::name) > 0; }

Name LocalNames::name_of(World& world, std::uint64_t polynomial_hash) const {
  for (const Binding& binding : bindings_) {
    const Value size = resolve(world, binding.size);
    if (size.is(Kind::Symbolic) && size.polynomial->hash == polynomial_hash) return binding.name;
  }
  return {};
}

const Symbol* LocalNames::renamed(World& world, const Symbol* symbol) const {
  Name name = name_of(world, polynomial::of(world.arena, symbol)->hash);
  // The function may use the caller's name for something else.
  if (name.empty() && binds(symbol->name)) name = Name(symbol->name.str() + "0");
  if (name.empty()) return symbol;
  auto* copy = world.arena.make<Symbol>(*symbol);
  copy->name = name;
  return copy;
}

const Polynomial* LocalNames::renamed(World& world, const Polynomial* size) const {
  if (size == nullptr) return size;
  std::vector<Term> terms(size->terms.begin(), size->terms.end());
  for (Term& term : terms) {
    std::vector<Factor> factors(term.factors.begin(), term.factors.end());
    for (Factor& factor : factors) {
      if (factor.symbol != nullptr) factor.symbol = renamed(world, factor.symbol);
      factor.numerator = renamed(world, factor.numerator);
      factor.denominator = renamed(world, factor.denominator);
    }
    term.factors = world.arena.copy(std::span<const Factor>(factors));
  }
  return world.arena.make<Polynomial>(world.arena.copy(std::span<const Term>(terms)), size->hash,
                                      size->factors, size->weight);
}

Value LocalNames::renamed(World& world, const Value& size, bool is_axis) const {
  Value result = size;
  result.polynomial = renamed(world, size.polynomial);
  if (!is_axis || polynomial::as_symbol(*size.polynomial) != nullptr) return result;
  const Name own = name_of(world, size.polynomial->hash);
  if (!own.empty()) return is_longer(*result.polynomial, kLongestPlainAxis) ? fresh_size(world, own) : result;
  const Name foreign = others_ != nullptr ? others_->name_of(world, size.polynomial->hash) : Name();
  const bool is_better =
      !foreign.empty() && !binds(foreign) && is_longer(*result.polynomial, kLongestForeignAxis);
  return is_better ? fresh_size(world, foreign) : result;
}

void name_differing_axes(World& world, const Value& general, Values instances) {
  const TensorType* joined = tensor_of(world, general);
  if (joined == nullptr || !joined->shape().sequence->exact()) return;
  const Values axes = joined->shape().items();
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const auto role_in = [&](const Value& instance) {
      const TensorType* tensor = tensor_of(world, instance);
      const bool lines_up = tensor != nullptr && tensor->shape().items().size() == axes.size();
      return lines_up ? role_of(tensor->shape().items()[axis]) : Name();
    };
    const Name role = role_in(instances.front());
    if (std::ranges::all_of(instances, [&](const Value& each) { return role_in(each) == role; }))
      name_size(world, axes[axis], role, NameStrength::Convention);
  }
}

}  // namespace tensorls
