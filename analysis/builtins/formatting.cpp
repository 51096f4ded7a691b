#include <array>
#include <charconv>
#include <cmath>

#include "analysis/builtins/containers.h"
#include "analysis/builtins/numbers.h"
#include "analysis/builtins/sequences.h"
#include "analysis/builtins/strings.h"

// str(), repr(), format() and `%`. Whatever is not certain to the last letter is an AnyStr.
namespace tensorls::builtins {
namespace {

using Text = std::optional<std::string>;

constexpr int kMaxPrecision = 60;
constexpr std::size_t kRealBytes = 400;

struct Spec {
  char fill = ' ';
  char align = 0;
  char sign = 0;
  bool groups_digits = false;
  std::size_t width = 0;
  int precision = -1;
  char style = 0;
};

// Removes the first letter if it is one of `letters`.
char take(std::string_view& text, std::string_view letters) {
  if (text.empty() || letters.find(text.front()) == std::string_view::npos) return 0;
  const char letter = text.front();
  text.remove_prefix(1);
  return letter;
}

template <typename Number>
void take_number(std::string_view& text, Number& number) {
  if (text.starts_with('-')) return;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc()) text.remove_prefix(stop - text.data());
}

std::optional<Spec> parse_spec(std::string_view text) {
  Spec spec;
  if (text.size() > 1 && std::string_view("<>^=").find(text[1]) != std::string_view::npos) {
    spec.fill = take(text, text.substr(0, 1));
  }
  spec.align = take(text, "<>^=");
  spec.sign = take(text, "+ ");
  if (spec.align == 0 && take(text, "0") != 0) spec = {.fill = '0', .align = '=', .sign = spec.sign};
  if (text.starts_with('0')) return std::nullopt;
  take_number(text, spec.width);
  spec.groups_digits = take(text, ",") != 0;
  if (take(text, ".") != 0) take_number(text, spec.precision);
  spec.style = take(text, "sdbxoefg%");
  const bool is_modelled = text.empty() && spec.width <= kMaxStringBytes && spec.precision <= kMaxPrecision &&
                           !(spec.groups_digits && spec.align == '=');
  return is_modelled ? std::optional(spec) : std::nullopt;
}

std::string padded(std::string text, const Spec& spec, char default_align) {
  const std::size_t missing = spec.width - std::min(spec.width, character_count(text));
  const char align = spec.align != 0 ? spec.align : default_align;
  const std::size_t before = align == '<' ? 0 : align == '^' ? missing / 2 : missing;
  const bool after_sign = align == '=' && text.find_first_of("+- ") == 0;
  return text.insert(after_sign ? 1 : 0, before, spec.fill).append(missing - before, spec.fill);
}

std::string shortest_text(double real) {
  if (std::isnan(real)) return "nan";
  std::array<char, kRealBytes> buffer{};
  const double size = std::abs(real);
  const bool is_fixed = size == 0 || (size >= 1e-4 && size < 1e16);
  const auto style = is_fixed ? std::chars_format::fixed : std::chars_format::scientific;
  const std::string text(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), real, style).ptr);
  return is_fixed && text.find('.') == std::string::npos ? text + ".0" : text;
}

Text digits_of(const Value& number, const Spec& spec) {
  const std::optional<double> real = constant_real(number);
  const int precision = spec.precision < 0 ? 6 : spec.precision;
  if (!real || spec.style == 's') return std::nullopt;
  if (spec.style == '%') return real_text(*real * 100, 'f', precision) + "%";
  if (spec.style == 'e' || spec.style == 'f' || spec.style == 'g')
    return real_text(*real, spec.style, precision);
  if (spec.precision >= 0) return std::nullopt;
  if (number.is(Kind::Float)) return spec.style == 0 ? Text(shortest_text(*real)) : std::nullopt;
  std::array<char, kRealBytes> buffer{};
  const int base = spec.style == 'b' ? 2 : spec.style == 'o' ? 8 : spec.style == 'x' ? 16 : 10;
  return std::string(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number.integer, base).ptr);
}

Text formatted(const Value& value, const Spec& spec) {
  if (value.is(Kind::Str)) {
    if (spec.align == '=' || (spec.precision >= 0 && !is_ascii(value.text()))) return std::nullopt;
    return padded(value.name().str().substr(0, static_cast<std::size_t>(spec.precision)), spec, '<');
  }
  Text text = digits_of(value, spec);
  if (!text) return text;
  const std::size_t first_digit = text->starts_with('-') ? 1 : 0;
  std::size_t end = std::min(text->find_first_not_of("-0123456789"), text->size());
  for (; spec.groups_digits && end > first_digit + 3; end -= 3) text->insert(end - 3, ",");
  if (spec.sign != 0 && first_digit == 0) text->insert(0, 1, spec.sign);
  return padded(*text, spec, '>');
}

Text quoted(std::string_view text) {
  const char quote =
      text.find('\'') != std::string_view::npos && text.find('"') == std::string_view::npos ? '"' : '\'';
  std::string result(1, quote);
  for (const char letter : text) {
    if (letter != '\n' && (letter < ' ' || letter > '~')) return std::nullopt;
    if (letter == quote || letter == '\\' || letter == '\n') result += '\\';
    result += letter == '\n' ? 'n' : letter;
  }
  return result + quote;
}

Text text_of(const Value& value) { return value.is(Kind::Str) ? Text(value.name().str()) : std::nullopt; }

Text listed(Run& run, const Value& items, std::string_view open, std::string_view close) {
  const Nesting nesting;
  if (nesting.too_deep() || !items.sequence->exact() || !spend(run, items.sequence->size))
    return std::nullopt;
  std::string text(open);
  for (std::size_t i = 0; i < items.sequence->size; ++i) {
    const Text part = text_of(format_value(run, items.items()[i], 'r', {}));
    if (!part || text.size() > kMaxStringBytes) return std::nullopt;
    if (i > 0) text += open == "{" && i % 2 == 1 ? ": " : ", ";
    text += *part;
  }
  return text.append(close);
}

Text primitive_repr(Run& run, const Value& value) {
  World& world = world_of(run);
  if (value.is(Kind::None)) return "None";
  if (value.is(Kind::Bool)) return value.is_true() ? "True" : "False";
  if (value.is(Kind::Str)) return quoted(value.text());
  if (value.is(Kind::Tuple) && !has_own_class(value)) {
    return listed(run, value, "(", value.sequence->size == 1 ? ",)" : ")");
  }
  if (has_layout(value, Layout::List)) return listed(run, stored_items(world, value), "[", "]");
  if (has_layout(value, Layout::Dict) && !has_own_class(value)) {
    return listed(run, world.heap.content(value.object), "{", "}");
  }
  return digits_of(value, {});
}

Value text_or_any(World& world, const Text& text, std::string_view operation, const Value& value,
                  const Value& spec = {}) {
  if (text) return text_value(world, *text).weakened(value.provenance());
  if (value.is(Kind::Object)) return any(world, Kind::AnyStr);
  return opaque_result(world, Kind::AnyStr, operation, {value, spec});
}

// A result that is not known to be a string is one all the same.
Value as_text(Run& run, const Value& result) {
  World& world = world_of(run);
  const Value text = alive(run) ? unboxed(world, result) : Value{};
  return is_text(text) ? text : any(world, Kind::AnyStr);
}

bool has_own_text(const Value& value) {
  return has_layout(value, Layout::Class) || (has_own_class(value) && !has_layout(value, Layout::Tensor));
}

Value convert(Run& run, const Value& value, char conversion) {
  if (has_own_text(value)) {
    return as_text(run, call_special(run, value, conversion == 's' ? "__str__"_name : "__repr__"_name));
  }
  if (conversion == 's' && is_text(value)) return value;
  return text_or_any(world_of(run), primitive_repr(run, value), conversion == 's' ? "str" : "repr", value);
}

Value format_primitive(Run& run, const Value& value, const Value& spec) {
  if (!spec.present() || (spec.is(Kind::Str) && spec.name().empty())) return convert(run, value, 's');
  const std::optional<Spec> parsed = spec.is(Kind::Str) ? parse_spec(spec.text()) : std::nullopt;
  return text_or_any(world_of(run), parsed ? formatted(value, *parsed) : std::nullopt, "format", value, spec);
}

// Gathers the pieces of a string, until one is not known.
class TextBuilder {
 public:
  void add(std::string_view piece) { text_ += piece; }
  bool add(const Value& piece) {
    if (!piece.is(Kind::Str) || text_.size() > kMaxStringBytes) return false;
    text_ += piece.text();
    provenance_ = std::max(provenance_, piece.provenance());
    return true;
  }
  Value finish(World& world) const { return text_value(world, text_).weakened(provenance_); }

 private:
  std::string text_;
  Provenance provenance_ = Provenance::Certain;
};

// `field` is what lies between braces, such as `0!r:>8`.
Value format_field(Run& run, std::string_view field, const Arguments& arguments, std::size_t& next_position) {
  const std::string_view key = field.substr(0, field.find_first_of("!:"));
  field.remove_prefix(key.size());
  const char conversion = take(field, "!") != 0 ? take(field, "rsa") : char{0};
  take(field, ":");
  std::size_t position = key.empty() ? next_position++ : arguments.size();
  std::string_view name = key;
  take_number(name, position);
  const Value value = name.empty() ? arguments.get(position + 1, {}) : arguments.keyword(Name(key));
  if (!value.present() || field.find('{') != std::string_view::npos) return {};
  return format_value(run, value, conversion, Value::string(Name(field)));
}

Value str_format(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  const Value self = unboxed(world, arguments[0]);
  const auto is_gap = [](const Value& argument) { return argument.is(Kind::Gap); };
  if (!self.is(Kind::Str) || std::ranges::any_of(arguments.positional, is_gap))
    return any(world, Kind::AnyStr);
  TextBuilder result;
  std::size_t next_position = 0;
  for (std::string_view rest = self.text(); !rest.empty();) {
    const std::size_t close = rest.find('}');
    if (rest.starts_with("{{") || rest.starts_with("}}") || !rest.starts_with('{')) {
      result.add(rest.substr(0, 1));
      rest.remove_prefix(rest.starts_with("{{") || rest.starts_with("}}") ? 2 : 1);
    } else if (close != std::string_view::npos &&
               result.add(format_field(run, rest.substr(1, close - 1), arguments, next_position))) {
      rest.remove_prefix(close + 1);
    } else {
      return any(world, Kind::AnyStr);
    }
  }
  return result.finish(world).weakened(self.provenance());
}

// Reads one directive, after its `%`, from `rest`.
Value percent_field(Run& run, std::string_view& rest, Value value) {
  Spec spec{.align = '>'};
  if (take(rest, "-") != 0) {
    spec.align = '<';
  } else if (take(rest, "0") != 0) {
    spec = {.fill = '0', .align = '='};
  }
  take_number(rest, spec.width);
  if (take(rest, ".") != 0) take_number(rest, spec.precision);
  spec.style = take(rest, "srdixoefg");
  if (spec.style == 0 || spec.width > kMaxStringBytes || spec.precision > kMaxPrecision) return {};
  if (spec.style == 's' || spec.style == 'r') value = format_value(run, value, spec.style, {});
  return text_or_any(world_of(run), formatted(value, spec), "%", value);
}

Value str_new(Run& run, const Arguments& arguments) {
  Value text = Value::string(Name());
  if (arguments.size() > 2 || !arguments.keywords.empty()) {
    text = any(world_of(run), Kind::AnyStr);
  } else if (arguments.size() == 2) {
    text = convert(run, arguments[1], 's');
  }
  return as_instance_of(run, arguments[0], text);
}

Value builtin_repr(Run& run, const Arguments& arguments) { return convert(run, arguments[0], 'r'); }

Value builtin_format(Run& run, const Arguments& arguments) {
  return format_value(run, arguments[0], 0, arguments.size() > 1 ? arguments[1] : Value{});
}

Value repr_method(Run& run, const Arguments& arguments) {
  World& world = world_of(run);
  return text_or_any(world, primitive_repr(run, unboxed(world, arguments[0])), "repr", arguments[0]);
}

Value format_method(Run& run, const Arguments& arguments) {
  const bool is_plain = arguments[1].is(Kind::Str) && arguments[1].name().empty();
  return format_primitive(run, is_plain ? arguments[0] : unboxed(world_of(run), arguments[0]), arguments[1]);
}

constexpr Native kNatives[] = {
    {"str_new", str_new, 1},
    {"str_format", str_format, 1, Native::kTakesChoices | Native::kTakesGap},
    {"builtin_repr", builtin_repr, 1},
    {"builtin_format", builtin_format, 1},
    {"primitive_repr", repr_method, 1},
    {"primitive_format", format_method, 2},
};

}  // namespace

NativeTable format_natives() { return kNatives; }

std::string real_text(double real, char style, int precision) {
  if (std::isnan(real)) return "nan";
  std::array<char, kRealBytes> buffer{};
  const auto format = style == 'e'   ? std::chars_format::scientific
                      : style == 'f' ? std::chars_format::fixed
                                     : std::chars_format::general;
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), real, format, precision).ptr};
}

Value percent_format(Run& run, const Value& pattern, const Value& operand) {
  World& world = world_of(run);
  if (!pattern.is(Kind::Str)) return any(world, Kind::AnyStr);
  Values unused = operand.is(Kind::Tuple) ? operand.items() : Values(&operand, 1);
  TextBuilder result;
  for (std::string_view rest = pattern.text(); !rest.empty();) {
    if (take(rest, "%") == 0 || rest.starts_with('%')) {
      result.add(rest.substr(0, 1));
      rest.remove_prefix(1);
    } else if (!unused.empty() && !unused.front().is(Kind::Gap) &&
               result.add(percent_field(run, rest, unused.front()))) {
      unused = unused.subspan(1);
    } else {
      return any(world, Kind::AnyStr);
    }
  }
  return result.finish(world);
}

}  // namespace tensorls::builtins

namespace tensorls {

Value format_value(Run& run, const Value& value, char conversion, const Value& spec) {
  World& world = world_of(run);
  const Value known = resolve(world, value);
  if (known.is(Kind::Choice) || known.is(Kind::Gap) || !known.present()) return any(world, Kind::AnyStr);
  const Value subject = conversion != 0 ? builtins::convert(run, known, conversion) : known;
  const bool formats_tensor = has_layout(subject, Layout::Tensor) && spec.is(Kind::Str);
  if (!formats_tensor && !builtins::has_own_text(subject))
    return builtins::format_primitive(run, subject, spec);
  return builtins::as_text(
      run, call_special(run, subject, "__format__"_name, {spec.present() ? spec : Value::string(Name())}));
}

}  // namespace tensorls
