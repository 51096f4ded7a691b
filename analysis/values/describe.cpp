#include "analysis/values/describe.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <vector>

#include "analysis/values/dict_items.h"
#include "analysis/values/join.h"
#include "analysis/values/sizes.h"

namespace tensorls {
namespace {

constexpr std::size_t kMaxItems = 12;
constexpr std::size_t kMaxStringBytes = 60;
constexpr std::size_t kMaxTextBytes = 600;
constexpr int kMaxDepth = 4;
constexpr int kMaxVisits = 400;

using Texts = std::vector<std::string>;

std::string joined(const Texts& texts, std::string_view separator) {
  if (texts.size() == 1) return texts.front();
  std::string result;
  for (const std::string& text : texts) result.append(&text == texts.data() ? "" : separator).append(text);
  return result;
}

void add_distinct(Texts& texts, std::string text) {
  if (std::ranges::find(texts, text) == texts.end()) texts.push_back(std::move(text));
}

std::string shortened(std::string text, std::size_t limit) {
  if (text.size() <= limit) return text;
  while (limit > 0 && (static_cast<unsigned char>(text[limit]) & 0xC0U) == 0x80U) --limit;
  return text.substr(0, limit) + "...";
}

std::string quoted(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string result = "'";
  for (const char letter : shortened(std::string(text), kMaxStringBytes)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '\'' || letter == '\\') {
      result += {'\\', letter};
    } else if (letter == '\n') {
      result += "\\n";
    } else if (byte < 0x20U || byte == 0x7FU) {
      result += {'\\', 'x', kDigits[byte >> 4U], kDigits[byte & 0xFU]};
    } else {
      result += letter;
    }
  }
  return result + "'";
}

std::string float_text(double number) {
  std::array<char, 32> buffer{};
  const std::string text(buffer.data(),
                         std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string class_name(const Object* type, std::string_view otherwise) {
  return std::string(type != nullptr && type->layout == Layout::Class ? type->class_info->name.text()
                                                                      : otherwise);
}

std::string signature(const Value& function, bool bound) {
  if (!has_layout(function, Layout::Function)) return bound ? "method" : "function";
  const FunctionInfo& info = *function.object->function_info;
  Texts parameters;
  for (const Node& parameter : info.parameters()) {
    const ParameterKind kind = parameter.parameter_kind();
    if (std::exchange(bound, false) && kind != ParameterKind::Variadic) continue;
    const char* stars = kind == ParameterKind::Variadic ? "*" : kind == ParameterKind::Keywords ? "**" : "";
    parameters.push_back(stars + parameter.name.str());
  }
  const Node& node = *info.place.node;
  return (node.is(NodeKind::Lambda) ? "lambda" : "def " + node.name.str()) + "(" + joined(parameters, ", ") +
         ")";
}

// Stops at the first that does not pass.
template <typename Test>
bool all_alternatives(World& world, const Value& value, const Test& passes) {
  const Value resolved = resolve(world, value);
  if (!resolved.is(Kind::Choice)) return !resolved.present() || passes(resolved);
  return all_alternatives(world, resolved.choice->when_true, passes) &&
         all_alternatives(world, resolved.choice->when_false, passes);
}

// ` cuda|cpu`, or nothing unless every alternative is a string.
std::string field_text(World& world, const Value& field) {
  Texts names;
  const bool is_known = all_alternatives(world, field, [&](const Value& alternative) {
    if (alternative.is(Kind::Str)) add_distinct(names, alternative.name().str());
    return alternative.is(Kind::Str);
  });
  return !is_known || names.empty() ? "" : " " + joined(names, "|");
}

class Describer {
 public:
  Describer(World& world, bool brief) : world_(world), brief_(brief) {}

  std::string type(const Value& value, int depth = 0) {
    const bool is_plain = value.present() && value.kind() < Kind::Tuple;
    return is_plain ? single_type(value, depth) : union_of({&value, 1}, depth);
  }

  // How Python would print it, if all of it is known. Alternatives are separated by `|`.
  std::optional<std::string> literal(const Value& value, int depth = 0) {
    Texts texts;
    const bool is_known = all_alternatives(world_, value, [&](const Value& alternative) {
      auto text = exhausted(depth) ? std::nullopt : single_literal(alternative, depth);
      if (text) add_distinct(texts, std::move(*text));
      return text.has_value();
    });
    return !is_known || texts.empty() ? std::nullopt : std::optional(joined(texts, " | "));
  }

 private:
  bool exhausted(int depth) { return depth > kMaxDepth || ++visits_ > kMaxVisits; }

  std::string union_of(Values values, int depth) {
    Texts texts;
    std::uint32_t plain_kinds = 0;
    const auto add = [&](const Value& alternative) {
      // Runs of plain numbers and strings are common and cost nothing to look through.
      const bool stop = texts.size() >= kMaxItems || (nests(alternative) && exhausted(depth));
      const std::uint32_t kind =
          alternative.kind() < Kind::Tuple ? 1U << static_cast<unsigned>(alternative.kind()) : 0;
      if (stop || (plain_kinds & kind) == 0)
        add_distinct(texts, stop ? "..." : single_type(alternative, depth));
      plain_kinds |= kind;
      return !stop;
    };
    for (const Value& value : values) {
      if (!all_alternatives(world_, value.is(Kind::Gap) ? value.gap->element : value, add))
        return joined(texts, " | ");
    }
    if (std::erase(texts, "None") != 0) texts.emplace_back("None");
    return joined(texts, " | ");
  }

  static bool nests(const Value& value) { return value.is(Kind::Tuple) || value.is(Kind::Object); }

  std::string single_type(const Value& value, int depth) {
    switch (value.kind()) {
      case Kind::None:
        return "None";
      case Kind::Ellipsis:
        return "ellipsis";
      case Kind::NotImplemented:
        return "NotImplemented";
      case Kind::Bool:
      case Kind::Test:
        return "bool";
      case Kind::Int:
      case Kind::Symbolic:
        return "int";
      case Kind::Float:
      case Kind::AnyFloat:
        return "float";
      case Kind::AnyComplex:
        return "complex";
      case Kind::Str:
      case Kind::AnyStr:
        return "str";
      case Kind::AnyBytes:
        return "bytes";
      case Kind::Slice:
        return "slice";
      case Kind::Range:
        return "range";
      case Kind::Tuple:
        return tuple_type(value, depth);
      case Kind::Object:
        return object_type(value, depth);
      case Kind::Method:
        return signature(value.method->function, true);
      case Kind::Native:
        return "function";
      case Kind::TensorType:
        return tensor_type("Tensor", *value.tensor_type);
      default:
        return "Unknown";
    }
  }

  static bool is_shape(const Value& value) {
    return value.tuple_class() != nullptr &&
           value.tuple_class()->class_info->instance_layout == Layout::Shape;
  }

  std::string tuple_type(const Value& value, int depth) {
    const std::string name = class_name(value.tuple_class(), "tuple");
    if (is_shape(value)) return name + describe_shape(world_, value);
    if (value.items().empty()) return name + "[()]";
    if (!value.sequence->exact() || value.items().size() > kMaxItems) {
      return name + "[" + union_of(value.items(), depth + 1) + ", ...]";
    }
    Texts items;
    for (const Value& item : value.items()) items.push_back(type(item, depth + 1));
    return name + "[" + joined(items, ", ") + "]";
  }

  std::string object_type(const Value& value, int depth) {
    const Object& object = *value.object;
    const Value content = world_.heap.content(&object);
    switch (object.layout) {
      case Layout::Tensor:
        if (!content.is(Kind::TensorType)) return class_name(object.type, "Tensor");
        return tensor_type(class_name(object.type, "Tensor"), *content.tensor_type);
      case Layout::List:
        return class_name(object.type, "list") + element_type(content, depth);
      case Layout::Set:
        return class_name(object.type, "set") + element_type(content, depth);
      case Layout::Dict:
        return class_name(object.type, "dict") + entry_type(content, depth);
      case Layout::Class:
        return "type[" + class_name(&object, "") + "]";
      case Layout::Function:
        return signature(value, false);
      case Layout::Module:
        return "module";
      case Layout::Generator:
        return class_name(object.type, "generator");
      default:
        return class_name(object.type, "object");
    }
  }

  std::string element_type(const Value& items, int depth) {
    if (!items.is(Kind::Tuple) || items.items().empty()) return "";
    return "[" + union_of(items.items(), depth + 1) + "]";
  }

  std::string entry_type(const Value& items, int depth) {
    if (!items.is(Kind::Tuple) || items.items().empty()) return "";
    std::vector<Value> keys;
    std::vector<Value> values;
    keys.reserve(items.items().size() / 2);
    values.reserve(keys.capacity());
    for (const DictEntry& entry : dict_entries(items)) {
      keys.push_back(entry.key.present() ? entry.key : Value::of(Kind::Unknown));
      values.push_back(entry.value);
    }
    const std::string key_type = union_of(keys, depth + 1);
    return "[" + key_type + ", " + union_of(values, depth + 1) + "]";
  }

  std::string tensor_type(std::string text, const TensorType& tensor) {
    if (const std::string shape = describe_shape(world_, tensor.shape()); shape != "[...]") text += shape;
    if (brief_) return text;
    text += field_text(world_, tensor[TensorField::DType]) + field_text(world_, tensor[TensorField::Device]);
    return resolve(world_, tensor[TensorField::RequiresGrad]).is_true() ? text + " requires_grad" : text;
  }

  std::optional<std::string> single_literal(const Value& value, int depth) {
    switch (value.kind()) {
      case Kind::None:
        return "None";
      case Kind::Ellipsis:
        return "...";
      case Kind::Bool:
        return value.is_true() ? "True" : "False";
      case Kind::Int:
        return std::to_string(value.integer);
      case Kind::Symbolic:
        if (auto text = polynomial::print(*value.polynomial)) return text;
        return brief_ ? std::optional(describe_size(world_, value)) : std::nullopt;
      case Kind::Gap:
        return brief_ ? std::optional<std::string>("...") : std::nullopt;
      case Kind::Float:
        return float_text(value.real);
      case Kind::Str:
        return quoted(value.text());
      case Kind::Tuple:
        if (is_shape(value) && !brief_) return {};
        return items_literal(value, "(", value.items().size() == 1 && value.sequence->exact() ? ",)" : ")",
                             depth);
      default:
        if (!has_layout(value, Layout::List)) return {};
        return items_literal(world_.heap.content(value.object), "[", "]", depth);
    }
  }

  std::optional<std::string> items_literal(const Value& items, const char* open, const char* close,
                                           int depth) {
    if (!items.is(Kind::Tuple) || items.items().size() > kMaxItems) return {};
    Texts texts;
    for (const Value& item : items.items()) {
      auto text = literal(item, depth + 1);
      if (!text) return {};
      texts.push_back(std::move(*text));
    }
    return open + joined(texts, ", ") + close;
  }

  World& world_;
  bool brief_;
  int visits_ = 0;
};

}  // namespace

std::string describe_type(World& world, const Value& value) {
  std::string text = Describer(world, false).type(value);
  if (text.empty()) return "Unknown";
  const auto literal = Describer(world, false).literal(value);
  const bool is_union = resolve(world, value).is(Kind::Choice) && text.find(" | ") != std::string::npos;
  if (literal && !is_union && text != "None" && text != "ellipsis" && *literal != "()")
    text += " = " + *literal;
  return shortened(std::move(text), kMaxTextBytes);
}

std::string describe_briefly(World& world, const Value& value) {
  const auto literal = Describer(world, true).literal(value);
  return shortened(literal ? *literal : Describer(world, true).type(value), kMaxTextBytes);
}

std::string describe_size(World& world, const Value& size) {
  if (size.is(Kind::Gap)) return "...";
  if (size.is(Kind::None)) return "None";  // In a TensorShape.
  const Value resolved = as_size(world, size);
  const std::string label = resolved.has_origin() ? resolved.origin()->label.str() : "";
  if (resolved.is(Kind::Int)) return (label.empty() ? "" : label + "=") + std::to_string(resolved.integer);
  if (!resolved.is(Kind::Symbolic)) return "?";
  return polynomial::print(*resolved.polynomial).value_or(label.empty() ? "?" : label);
}

std::string describe_shape(World& world, const Value& shape) {
  if (!shape.is(Kind::Tuple)) return "[...]";
  Texts sizes;
  for (const Value& size : shape.items())
    sizes.push_back(size.is(Kind::None) ? "None" : describe_size(world, size));
  return "[" + shortened(joined(sizes, ", "), kMaxTextBytes) + "]";
}

}  // namespace tensorls
