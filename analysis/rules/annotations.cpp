#include <algorithm>
#include <array>
#include <charconv>

#include "analysis/rules/shape.h"
#include "analysis/rules/tables.h"
#include "analysis/rules/words.h"
#include "analysis/values/dict_items.h"

// The shape strings of jaxtyping, such as "*batch #rows cols=4 _ 2*dim".
namespace tensorls::rules {
namespace {

constexpr std::string_view kContractViolation = "contract-violation";

struct Axis {
  std::string_view text;
  bool variadic = false;
  bool stretches = false;
  bool anonymous = false;

  bool is_name() const {
    return !text.empty() && !is_digit(text[0]) && std::all_of(text.begin(), text.end(), is_name_part);
  }
};

std::vector<Axis> parse_axes(std::string_view text) {
  std::vector<Axis> axes;
  for (std::string_view word : split_words(text)) {
    Axis axis{.variadic = word == "...", .anonymous = word == "..."};
    for (; !word.empty() && std::string_view("*#_?").find(word[0]) != std::string_view::npos;
         word.remove_prefix(1)) {
      axis.variadic = axis.variadic || word[0] == '*';
      axis.stretches = axis.stretches || word[0] == '#';
      axis.anonymous = axis.anonymous || word[0] == '_' || word[0] == '?';
    }
    axis.text = word.substr(word.find('=') + 1);
    axes.push_back(axis);
  }
  return axes;
}

// The sizes that names have taken, as the items of a dict. A variadic name has a shape.
class Bindings {
 public:
  Bindings(World& world, const Value& dict)
      : world_(world),
        items_(has_layout(dict, Layout::Dict) ? world.heap.content(dict.object) : dict_items(world, {})) {}

  Value find(std::string_view name) const {
    const Value found = dict_find(world_, items_, Value::string(Name(name)));
    return found.is_int() || found.is(Kind::Tuple) ? found : Value{};
  }
  void bind(std::string_view name, const Value& value) {
    items_ = dict_store(world_, items_, Value::string(Name(name)), value);
  }
  Value dict() const { return container(world_, Layout::Dict, items_); }

  // Of sums and products of names and numbers. Absent for anything else, and for a name with no size yet.
  Value evaluate(std::string_view text) const {
    if (text.find_first_of("(){}") != std::string_view::npos || text.empty()) return {};
    if (const std::size_t at = text.find_last_of("+-"); at != std::string_view::npos) {
      return combine(text[at] == '+' ? add : subtract, text.substr(0, at), text.substr(at + 1));
    }
    if (const std::size_t at = text.find_last_of("*/"); at != std::string_view::npos) {
      if (text[at] == '*') return combine(multiply, text.substr(0, at), text.substr(at + 1));
      const bool floor = at > 0 && text[at - 1] == '/';
      return floor ? combine(floor_divide, text.substr(0, at - 1), text.substr(at + 1)) : Value{};
    }
    std::int64_t constant = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), constant);
    if (parsed.ptr == text.data() + text.size()) return number(constant);
    const Value found = find(text);
    return found.is_int() ? found : Value{};
  }

 private:
  Value combine(Value (*operation)(World&, const Value&, const Value&), std::string_view left,
                std::string_view right) const {
    const Value first = evaluate(left);
    const Value second = evaluate(right);
    return first.present() && second.present() ? operation(world_, first, second) : Value{};
  }

  World& world_;
  Value items_;
};

class Contract {
 public:
  Contract(const Context& context, const Value& text, const Value& bindings, std::string_view subject)
      : context_(context),
        world_(context.world),
        text_(text),
        bindings_(world_, bindings),
        subject_(subject) {}

  Value check(Shape shape) {
    const std::vector<Axis> axes = parse_axes(text_.text());
    const std::int64_t front =
        std::find_if(axes.begin(), axes.end(), [](const Axis& axis) { return axis.variadic; }) - axes.begin();
    const bool open = front < std::ssize(axes);
    const std::int64_t named = std::ssize(axes) - (open ? 1 : 0);
    if ((shape.exact() && shape.count() < named) || (!open && shape.least_rank() > named)) {
      return context_.fail(kContractViolation, {shape.rank_evidence()}, subject_, " is annotated \"", text_,
                           "\", with ", open ? "at least " : "", named, named == 1 ? " axis" : " axes",
                           ", but its shape is ", shape);
    }
    require_rank(context_, shape, named, open ? kAnyRank : named);
    expose(world_, shape, front, named - front);
    for (std::int64_t i = 0; i < std::ssize(axes); ++i) {
      if (i != front) check_size(axes[i], shape, shape[i < front ? i : i - std::ssize(axes)]);
    }
    if (open) check_run(axes[front], shape, shape.part(front, shape.count() - (named - front)));
    return bindings_.dict();
  }

 private:
  void check_size(const Axis& axis, const Shape& shape, const Value& size) {
    if (axis.anonymous || (axis.stretches && (!size.is(Kind::Int) || size.integer == 1))) return;
    const Value wanted = bindings_.evaluate(axis.text);
    if (wanted.present()) {
      context_.require(demand_equal(world_, size, wanted), kContractViolation, {size, wanted}, subject_,
                       " is annotated \"", text_, "\", where ", axis.text, " is ", wanted,
                       ", but its shape is ", shape);
    } else if (axis.is_name()) {
      name_size(world_, size, Name(axis.text), NameStrength::Declared);
      bindings_.bind(axis.text, size);
    }
  }

  void check_run(const Axis& axis, const Shape& shape, const Shape& run) {
    if (axis.anonymous || axis.stretches) return;
    const Value bound = bindings_.find(axis.text);
    if (!bound.is(Kind::Tuple)) return bindings_.bind(axis.text, run.value(world_));
    const Shape wanted = shape_of(world_, bound);
    if (!wanted.exact() || !run.exact()) return;
    Value equal = Value::boolean(wanted.count() == run.count());
    for (std::int64_t i = 0; i < run.count() && !equal.is_false(); ++i) {
      equal = both(world_, equal, demand_equal(world_, wanted[i], run[i]));
    }
    context_.require(equal, kContractViolation, {bound, run.value(world_)}, subject_, " is annotated \"",
                     text_, "\", where *", axis.text, " is ", wanted, ", but its shape is ", shape);
  }

  const Context& context_;
  World& world_;
  Value text_;
  Bindings bindings_;
  std::string_view subject_;
};

Value match_axes(const Context& context, const Arguments& arguments) {
  if (!arguments[1].is(Kind::Str) || tensor_of(context.world, arguments[0]) == nullptr) return arguments[2];
  const Value name = arguments.get(3, "name"_name);
  Contract contract(context, arguments[1], arguments[2], name.is(Kind::Str) ? name.text() : "the value");
  return contract.check(shape_of(context.world, arguments[0]));
}

Value annotated_shape(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  Bindings bindings(world, arguments[1]);
  Shape shape = arguments[0].is(Kind::Str) ? Shape{} : unknown_shape(world);
  for (const Axis& axis : parse_axes(arguments[0].is(Kind::Str) ? arguments[0].text() : "")) {
    const bool shared = axis.is_name() && !axis.anonymous && !axis.stretches;
    Value known = axis.variadic ? bindings.find(axis.text) : bindings.evaluate(axis.text);
    if (axis.anonymous || axis.stretches || !known.present()) {
      known = axis.variadic
                  ? unknown_shape(world).value(world)
                  : fresh_size(world, axis.is_name() ? Name(axis.text) : Name(), NameStrength::Declared);
      if (shared) bindings.bind(axis.text, known);
    }
    shape.append(known.is(Kind::Tuple) ? shape_of(world, known) : Shape{known});
  }
  return tuple(world, {shape.value(world), bindings.dict()});
}

constexpr std::array kRules{
    Native{"match_axes", rule<match_axes>, 3},
    Native{"annotated_shape", rule<annotated_shape>, 2},
};

}  // namespace

NativeTable annotation_rules() { return kRules; }

}  // namespace tensorls::rules
