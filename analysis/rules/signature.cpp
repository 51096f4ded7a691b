#include <algorithm>
#include <array>
#include <map>

#include "analysis/rules/broadcast.h"
#include "analysis/rules/dtypes.h"
#include "analysis/rules/tables.h"
#include "analysis/rules/words.h"

// Subscripts such as "...ij,...jk->...ik", for einsum and for signatures.
namespace tensorls::rules {
namespace {

constexpr char kEllipsis = '.';

// Each term has one character for each axis, and one for an ellipsis.
struct Equation {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
};

std::vector<std::string> parse_terms(std::string_view text) {
  std::vector<std::string> terms;
  for (const std::string_view piece : split_at(text, ',')) {
    std::string term(piece);
    std::erase(term, ' ');
    if (const std::size_t dots = term.find("..."); dots != std::string::npos) term.erase(dots, 2);
    terms.push_back(std::move(term));
  }
  return terms;
}

// With no arrow, the output has the letters that occur once, in alphabetical order.
std::string implicit_output(const std::vector<std::string>& inputs) {
  std::map<char, int> uses;
  for (const std::string& term : inputs) {
    for (const char letter : term) ++uses[letter];
  }
  std::string output;
  for (const auto& [letter, count] : uses) {
    if (count == 1 || letter == kEllipsis) output += letter;
  }
  return output;
}

Equation parse_equation(std::string_view text) {
  const std::size_t arrow = text.find("->");
  Equation equation{parse_terms(text.substr(0, arrow))};
  equation.outputs = arrow == std::string_view::npos ? std::vector{implicit_output(equation.inputs)}
                                                     : parse_terms(text.substr(arrow + 2));
  return equation;
}

class Matcher {
 public:
  Matcher(const Context& context, std::string_view text, bool stretches)
      : context_(context), text_(text), stretches_(stretches) {}

  void fix(char letter, const Value& size) { bindings_[letter] = {size}; }
  bool knows(char letter) const { return bindings_.contains(letter); }

  void match(const std::string& term, Shape shape) {
    const std::size_t dots = term.find(kEllipsis);
    const bool open = dots != std::string::npos;
    const std::int64_t letters = std::ssize(term) - (open ? 1 : 0);
    const std::int64_t front = open ? static_cast<std::int64_t>(dots) : letters;
    ++operand_;
    const std::string name = stretches_ ? context_.say("operand ", operand_, " of '", text_, "'")
                                        : context_.say("tensor argument ", operand_);
    if (!require_rank(context_, shape, letters, open ? kAnyRank : letters, name)) return;
    expose(context_.world, shape, front, letters - front);
    for (std::int64_t i = 0; i < std::ssize(term); ++i) {
      if (term[i] != kEllipsis) bind(term[i], shape, i < front ? i : i - std::ssize(term));
    }
    if (open)
      batch_ =
          broadcast(context_, batch_, shape.part(front, shape.count() - (letters - front)), "the batch axes");
  }

  Shape output(const std::string& term) {
    Shape shape;
    for (const char letter : term) {
      if (letter == kEllipsis) {
        shape.append(batch_);
      } else if (is_digit(letter)) {
        shape.push(number(letter - '0'));
      } else {
        if (!knows(letter)) fix(letter, fresh_size(context_.world));
        shape.push(resolve(context_.world, bindings_[letter].size));
      }
    }
    return shape;
  }

 private:
  struct Binding {
    Value size;
    Shape shape;  // Where it was first seen. Operand 0 is the caller.
    std::int64_t axis = 0;
    std::int64_t operand = 0;
  };

  void bind(char letter, const Shape& shape, std::int64_t axis) {
    const Value& size = shape[axis];
    if (is_digit(letter) && !knows(letter)) fix(letter, number(letter - '0'));
    const auto [place, is_new] = bindings_.try_emplace(letter, Binding{size, shape, axis, operand_});
    if (is_new) return;
    Binding& first = place->second;
    if (first.operand == 0) {
      unify(context_, first.size, size, "axis ", axis, " of ", shape, " must have size ", first.size,
            ", not ", size);
      return;
    }
    const Value stretched =
        stretches_ && first.operand != operand_ ? broadcast_sizes(context_.world, first.size, size) : Value{};
    if (stretched.present()) {
      first.size = stretched;
      return;
    }
    first.size = unify(context_, first.size, size, "axis ", first.axis, " of ", first.shape, " and axis ",
                       axis, " of ", shape, " must be equal", stretches_ ? " (both are '" : "",
                       std::string_view(&letter, stretches_ ? 1 : 0), stretches_ ? "')" : "", ", but ",
                       first.size, " is not ", size);
  }

  const Context& context_;
  std::string_view text_;
  bool stretches_;
  std::int64_t operand_ = 0;
  std::map<char, Binding> bindings_;
  Shape batch_;
};

Value signature(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  if (!arguments[0].is(Kind::Str)) return unknown(world);
  const Equation equation = parse_equation(arguments[0].text());
  Matcher matcher(context, arguments[0].text(), false);
  for (const Slot& keyword : arguments.keywords) {
    const Value size = as_size(world, keyword.value);
    if (size.present()) matcher.fix(keyword.name.text()[0], size);
  }
  for (std::size_t i = 0; i < equation.inputs.size() && i + 1 < arguments.size(); ++i) {
    if (given(arguments[i + 1])) matcher.match(equation.inputs[i], shape_of(world, arguments[i + 1]));
  }
  std::vector<Value> shapes;
  shapes.reserve(equation.outputs.size());
  for (const std::string& term : equation.outputs) shapes.push_back(matcher.output(term).value(world));
  return shapes.size() == 1 ? shapes[0] : tuple(world, shapes);
}

bool well_formed(const std::string& term) {
  return std::count(term.begin(), term.end(), kEllipsis) <= 1 &&
         std::all_of(term.begin(), term.end(),
                     [](char letter) { return is_letter(letter) || letter == kEllipsis; });
}

Shape einsum_shape(const Context& context, const Value& text, Operands operands) {
  const Equation equation = parse_equation(text.text());
  const std::string& output = equation.outputs[0];
  // Some frameworks take any letter of Unicode.
  if (!std::all_of(equation.inputs.begin(), equation.inputs.end(), well_formed) || !well_formed(output)) {
    return unknown_shape(context.world);
  }
  if (equation.inputs.size() != operands.size()) {
    context.fail(kInvalidArgument, {text}, "'", text, "' describes ", std::ssize(equation.inputs),
                 " operands, but there are ", std::ssize(operands));
    return {};
  }
  Matcher matcher(context, text.text(), true);
  for (std::size_t i = 0; i < operands.size(); ++i) matcher.match(equation.inputs[i], operands[i].shape);
  for (const char& letter : output) {
    const bool twice = std::count(output.begin(), output.end(), letter) > 1;
    if (letter != kEllipsis && (twice || !matcher.knows(letter))) {
      context.fail(kInvalidArgument, {text}, "the output of '", text, "' has '", std::string_view(&letter, 1),
                   twice ? "' twice" : "', which no operand has");
    }
  }
  return matcher.output(output);
}

// Whether two operands certainly share an axis, longer than 1, that is summed over.
bool contracts(std::string_view text, Operands operands) {
  const Equation equation = parse_equation(text);
  if (equation.inputs.size() != 2) return false;
  const auto is_long = [&](std::size_t operand, char letter) {
    const std::string& term = equation.inputs[operand];
    const Shape& shape = operands[operand].shape;
    const std::size_t at = term.find(letter);
    if (at == std::string::npos || !shape.exact() || shape.count() + 1 < std::ssize(term)) return false;
    const std::int64_t axis =
        static_cast<std::int64_t>(at) - (at > term.find(kEllipsis) ? std::ssize(term) : 0);
    return axis < shape.count() && shape[axis].is(Kind::Int) && shape[axis].integer > 1;
  };
  return std::any_of(equation.inputs[0].begin(), equation.inputs[0].end(), [&](char letter) {
    return letter != kEllipsis && equation.outputs[0].find(letter) == std::string::npos &&
           is_long(0, letter) && is_long(1, letter);
  });
}

Value einsum(const Context& context, const Arguments& arguments) {
  const Framework framework(context, arguments[0]);
  std::vector<Operand> operands;
  for (const Value& value : arguments.positional.subspan(2)) operands.push_back(framework.tensor(value));
  const Shape shape = arguments[1].is(Kind::Str) ? einsum_shape(context, arguments[1], operands)
                                                 : unknown_shape(context.world, arguments[1]);
  // Only a contraction is a product. Otherwise dtypes are promoted.
  const bool autocast = operands.size() > 1 && !framework.setting("autocast"_name).is(Kind::None);
  Value dtype = autocast ? unknown_field(context.world) : promote(framework, operands).dtype;
  if (operands.size() == 2 && arguments[1].is(Kind::Str) && contracts(arguments[1].text(), operands))
    dtype = product_dtype(framework, operands);
  return framework.make(framework.computed(shape, dtype, operands));
}

constexpr std::array kRules{
    Native{"signature", rule<signature>, 1},
    Native{"einsum", rule<einsum>, 3},
};

}  // namespace

NativeTable signature_rules() { return kRules; }

}  // namespace tensorls::rules
