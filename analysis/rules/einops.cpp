#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "analysis/rules/arguments.h"
#include "analysis/rules/tables.h"
#include "analysis/rules/words.h"
#include "analysis/values/dict_items.h"

// Patterns such as "b (h d) ... -> b h d ...".
namespace tensorls::rules {
namespace {

constexpr std::string_view kEllipsis = "...";

// One axis of a tensor: a name, or those in a pair of parentheses.
struct Group {
  std::vector<std::string_view> names;
  bool parenthesised = false;

  bool is_ellipsis() const { return !parenthesised && names[0] == kEllipsis; }
};
using Side = std::vector<Group>;

std::optional<Side> parse_side(std::string_view text) {
  Side side;
  bool inside = false;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text[0] == '(' || text[0] == ')') {
      if (inside != (text[0] == ')')) return std::nullopt;
      inside = !inside;
      if (inside) side.push_back({{}, true});
    } else if (text[0] != ' ') {
      length = text.starts_with(kEllipsis)
                   ? kEllipsis.size()
                   : std::find_if_not(text.begin(), text.end(), is_name_part) - text.begin();
      if (length == 0) return std::nullopt;
      if (!inside) side.emplace_back();
      side.back().names.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return inside ? std::nullopt : std::optional(side);
}

// Without the numbers, which name no axis.
std::vector<std::string_view> names_of(const Side& side) {
  std::vector<std::string_view> names;
  for (const Group& group : side) {
    std::copy_if(group.names.begin(), group.names.end(), std::back_inserter(names),
                 [](std::string_view name) { return !is_digit(name[0]); });
  }
  return names;
}

class Pattern {
 public:
  Pattern(const Context& context, const Value& text)
      : context_(context), world_(context.world), text_(text) {}

  Shape apply(Name operation, Shape shape, const Value& lengths) {
    const std::string_view text = text_.text();
    const std::size_t arrow = text.find("->");
    const auto left = parse_side(text.substr(0, arrow));
    const auto right = arrow == std::string_view::npos ? std::nullopt : parse_side(text.substr(arrow + 2));
    if (!left || !right) return refuse("is not of the form 'a b -> b a'");
    read_lengths(lengths);
    check_names(names_of(*left), names_of(*right), operation == "reduce"_name, "on the right");
    check_names(names_of(*right), names_of(*left), operation == "repeat"_name, "on the left");
    if (context_.alive()) match(*left, shape);
    return context_.alive() ? build(*right) : Shape{};
  }

 private:
  template <typename... Parts>
  Shape refuse(const Parts&... parts) const {
    context_.fail(kInvalidArgument, {text_}, "the pattern '", text_, "' ", parts...);
    return {};
  }

  void read_lengths(const Value& lengths) {
    more_lengths_ = given(lengths) && !has_layout(lengths, Layout::Dict);
    if (!has_layout(lengths, Layout::Dict)) return;
    for (const DictEntry& entry : dict_entries(world_.heap.content(lengths.object))) {
      if (entry.key.is(Kind::Str) && !may_be_absent(entry.value)) {
        sizes_[entry.key.text()] = read_int(context_, entry.value, "the length of an axis");
      } else {
        more_lengths_ = true;
      }
    }
  }

  void check_names(const std::vector<std::string_view>& own, const std::vector<std::string_view>& other,
                   bool may_differ, std::string_view where) const {
    for (const std::string_view name : own) {
      if (std::count(own.begin(), own.end(), name) > 1) refuse("has '", name, "' twice on one side");
      if (!may_differ && std::find(other.begin(), other.end(), name) == other.end())
        refuse("lacks '", name, "' ", where);
    }
  }

  Value size_of(std::string_view name) const {
    if (is_digit(name[0])) {
      std::int64_t size = 1;
      std::from_chars(name.data(), name.data() + name.size(), size);
      return number(size);
    }
    const auto found = sizes_.find(name);
    return found == sizes_.end() ? Value{} : found->second;
  }

  void bind(std::string_view name, Value size) {
    const Name label(name);
    if (size.is(Kind::Symbolic)) name_size(world_, size, label, NameStrength::Variable);
    sizes_[name] = size;
  }

  void match(const Side& side, Shape& shape) {
    const std::int64_t front =
        std::find_if(side.begin(), side.end(), [](const Group& group) { return group.is_ellipsis(); }) -
        side.begin();
    const bool open = front < std::ssize(side);
    const std::int64_t named = std::ssize(side) - (open ? 1 : 0);
    if (!require_rank(context_, shape, named, open ? kAnyRank : named,
                      context_.say("the input of '", text_, "'")))
      return;
    expose(world_, shape, front, named - front);
    if (open) batch_ = shape.part(front, shape.count() - (named - front));
    for (std::int64_t i = 0; i < std::ssize(side); ++i) {
      if (i != front) match_group(side[i], shape, i < front ? i : i - std::ssize(side));
    }
  }

  void match_group(const Group& group, const Shape& shape, std::int64_t axis) {
    const Value& size = shape[axis];
    Value known = number(1);
    std::vector<std::string_view> open;
    for (const std::string_view name : group.names) {
      const Value own = size_of(name);
      if (own.present()) known = multiply(world_, known, own);
      if (!own.present()) open.push_back(name);
    }
    if (open.empty()) {
      unify(context_, size, known, "axis ", axis, " of ", shape, " has size ", size, ", but '", text_,
            "' needs ", known);
    } else if (open.size() == 1) {
      context_.require(demand_equal(world_, modulo(world_, size, known), number(0)), kShapeMismatch,
                       {size, known}, "axis ", axis, " of ", shape, " has size ", size, ", but '", text_,
                       "' needs a multiple of ", known);
      bind(open[0], is_number(known, 1) ? size : divide_exactly(world_, size, known));
    } else if (!more_lengths_) {
      refuse("needs the length of '", open[0], "' or '", open[1], "'");
    }
  }

  Shape build(const Side& side) {
    Shape shape;
    for (const Group& group : side) {
      if (group.is_ellipsis()) {
        shape.append(batch_);
        continue;
      }
      Value size = number(1);
      for (const std::string_view name : group.names) {
        const Value own = name == kEllipsis ? product(world_, batch_.items()) : size_of(name);
        if (!own.present() && !more_lengths_) return refuse("needs the length of '", name, "'");
        size = multiply(world_, size, own.present() ? resolve(world_, own) : fresh_size(world_, Name(name)));
      }
      shape.push(size);
    }
    return shape;
  }

  const Context& context_;
  World& world_;
  Value text_;
  std::map<std::string_view, Value> sizes_;
  bool more_lengths_ = false;
  Shape batch_;
};

Value einops(const Context& context, const Arguments& arguments) {
  World& world = context.world;
  if (!arguments[2].is(Kind::Str)) return unknown_shape(world, arguments[2]).value(world);
  Pattern pattern(context, arguments[2]);
  return pattern.apply(arguments[0].name(), shape_of(world, arguments[1]), arguments.get(3, "sizes"_name))
      .value(world);
}

constexpr std::array kRules{Native{"einops", rule<einops>, 3}};

}  // namespace

NativeTable einops_rules() { return kRules; }

}  // namespace tensorls::rules
