#include <yaml.h>

#include <charconv>
#include <unordered_map>

#include "analysis/builtins/support.h"
#include "analysis/interpreter/faults.h"
#include "analysis/modules/module_loader.h"
#include "analysis/values/dict_items.h"

// YAML and JSON that the program names. One parser reads both.
namespace tensorls::builtins {
namespace {

// Anything larger is data, not settings.
constexpr std::size_t kMaxDataBytes = 128 * std::size_t{1024};
constexpr int kMaxDataDepth = 40;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

template <typename Number>
std::optional<Number> whole_number(std::string_view text) {
  Number number{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && stop == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// PyYAML takes `1e-5` and `1.0e5` for strings.
bool is_pyyaml_float(std::string_view text) {
  const std::size_t exponent = text.find_first_of("eE");
  return text.find('.') != std::string_view::npos &&
         (exponent == std::string_view::npos || text.find_first_of("+-", exponent) != std::string_view::npos);
}

class DataReader {
 public:
  DataReader(World& world, const std::string& text, bool is_pyyaml) : world_(world), is_pyyaml_(is_pyyaml) {
    failed_ = yaml_parser_initialize(&parser_) == 0;
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
  }
  ~DataReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }
  DataReader(const DataReader&) = delete;
  DataReader& operator=(const DataReader&) = delete;

  Value document() {
    advance();
    if (advance() != YAML_DOCUMENT_START_EVENT) return other();
    advance();
    const Value value = node({}, 0);
    advance();
    return advance() == YAML_STREAM_END_EVENT ? value : other();
  }

 private:
  static std::string text_of(const yaml_char_t* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
  }

  Value other() { return unknown(world_, Reason::RunTimeData); }

  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    failed_ = failed_ || yaml_parser_parse(&parser_, &event_) == 0;
    return failed_ ? YAML_NO_EVENT : event_.type;
  }

  // Reads the node that the current event starts. `label` is the key that it belongs to.
  Value node(Name label, int depth) {
    failed_ = failed_ || depth > kMaxDataDepth;
    switch (failed_ ? YAML_NO_EVENT : event_.type) {
      case YAML_SCALAR_EVENT:
        return anchored(event_.data.scalar, [&] { return scalar(label); });
      case YAML_SEQUENCE_START_EVENT:
        return anchored(event_.data.sequence_start, [&] { return sequence(depth); });
      case YAML_MAPPING_START_EVENT:
        return anchored(event_.data.mapping_start, [&] { return mapping(depth); });
      case YAML_ALIAS_EVENT: {
        const auto found = anchors_.find(text_of(event_.data.alias.anchor));
        return found != anchors_.end() ? found->second : other();
      }
      default:
        failed_ = true;
        return other();
    }
  }

  template <typename Start>
  Value anchored(const Start& start, FunctionRef<Value()> read) {
    const std::string anchor = text_of(start.anchor);
    const bool is_tagged = start.tag != nullptr;
    const Value content = read();
    const Value value = is_tagged ? other() : content;
    if (!anchor.empty()) anchors_[anchor] = value;
    return value;
  }

  Value scalar(Name label) {
    const std::string_view text(reinterpret_cast<const char*>(event_.data.scalar.value),
                                event_.data.scalar.length);
    if (event_.data.scalar.style != YAML_PLAIN_SCALAR_STYLE) return text_value(world_, text);
    if (is_one_of(text, {"", "~", "null", "Null", "NULL"})) return Value::none();
    if (is_one_of(text, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"}))
      return Value::boolean(true);
    if (is_one_of(text, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"}))
      return Value::boolean(false);
    if (is_one_of(text, {".inf", ".Inf", "-.inf", "-.Inf", ".nan", ".NaN", "NaN", "Infinity", "-Infinity"}))
      return other();
    const bool looks_numeric =
        text.find_first_of("0123456789") <= 1 && text.find_first_of("0123456789+-.") == 0 &&
        text.find_first_not_of("0123456789abcdefABCDEFxo_:.+- TZ") == std::string_view::npos;
    return looks_numeric ? number(text, label) : text_value(world_, text);
  }

  // Octal numbers, dates and their like are not modelled.
  Value number(std::string_view text, Name label) {
    std::string digits(text);
    std::erase(digits, '_');
    if (const auto whole = whole_number<std::int64_t>(digits); whole && std::to_string(*whole) == digits) {
      Value value = Value::number(*whole);
      value.set_origin(world_.arena.make<Origin>(label, world_.place));
      return value;
    }
    const auto real =
        digits.find_first_of(".eE") != std::string::npos ? whole_number<double>(digits) : std::nullopt;
    if (!real) return other();
    return !is_pyyaml_ || is_pyyaml_float(digits) ? Value::floating(*real) : text_value(world_, text);
  }

  Value sequence(int depth) {
    std::vector<Value> items;
    while (advance() != YAML_SEQUENCE_END_EVENT && !failed_) items.push_back(node({}, depth + 1));
    return container(world_, Layout::List, tuple(world_, items));
  }

  Value mapping(int depth) {
    Value items = tuple(world_, {});
    while (advance() != YAML_MAPPING_END_EVENT && !failed_) {
      const Value key = node({}, depth + 1);
      advance();
      const Value value = node(key.name(), depth + 1);
      items = key.name() == "<<"_name ? inheriting(items, value) : dict_store(world_, items, key, value);
      failed_ = failed_ || items.items().size() > kMaxSequenceLength / 2;
    }
    return container(world_, Layout::Dict, items);
  }

  Value inheriting(Value items, const Value& parents) {
    const Value listed = sequence_of(world_, parents);
    for (const Value& parent : listed.present() ? listed.items() : Values(&parents, 1)) {
      failed_ = failed_ || !has_layout(parent, Layout::Dict);
      if (failed_) break;
      for (const DictEntry& entry : dict_entries(world_.heap.content(parent.object))) {
        if (!dict_find(world_, items, entry.key).present())
          items = dict_store(world_, items, entry.key, entry.value);
      }
    }
    return items;
  }

  World& world_;
  bool is_pyyaml_;
  bool failed_ = false;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::unordered_map<std::string, Value> anchors_;
};

// `dialect` is "json", "pyyaml", "omegaconf" or "hydra".
Value data_value(Run& run, const std::optional<std::string>& text, const Value& dialect) {
  World& world = world_of(run);
  // With this comment a file of Hydra's moves its settings elsewhere.
  const bool is_readable = text && text->size() <= kMaxDataBytes &&
                           (dialect.name() != "hydra"_name || text->find("# @package") == std::string::npos);
  if (!is_readable || !spend(run, text->size() / 8)) return unknown(world, Reason::RunTimeData);
  return DataReader(world, *text, dialect.name() == "pyyaml"_name).document();
}

// The working folder is not known. It is taken to be the project's root, or else that of the user's file.
std::optional<std::string> read_named_file(Run& run, const std::string& path) {
  Libraries& libraries = run.session.loader.libraries();
  if (path.starts_with('/')) return libraries.finder.read(path);
  const Frame* frame = run.frame;
  while (frame != nullptr && !frame->is_users()) frame = frame->caller;
  if (frame == nullptr) return std::nullopt;
  std::vector<std::string> folders = libraries.paths.project;
  std::erase_if(folders, [&](const std::string& root) { return !lies_in(frame->module->path, root); });
  folders.push_back(folder_of(frame->module->path));
  for (const std::string& folder : folders) {
    if (auto text = libraries.finder.read(folder + "/" + path.substr(path.starts_with("./") ? 2 : 0)))
      return text;
  }
  return std::nullopt;
}

// parse_data(text, dialect)
Value parse_data(Run& run, const Arguments& arguments) {
  return data_value(run, arguments[0].is(Kind::Str) ? std::optional(arguments[0].name().str()) : std::nullopt,
                    arguments[1]);
}

// read_data(path, dialect)
Value read_data(Run& run, const Arguments& arguments) {
  const std::string_view path = arguments[0].text();
  const bool is_named = path.ends_with(".json") || path.ends_with(".yaml") || path.ends_with(".yml");
  return data_value(run, is_named ? read_named_file(run, std::string(path)) : std::nullopt, arguments[1]);
}

constexpr Native kNatives[] = {
    {"parse_data", pure<parse_data>, 2},
    {"read_data", pure<read_data>, 2},
};

}  // namespace

NativeTable data_natives() { return kNatives; }

}  // namespace tensorls::builtins
