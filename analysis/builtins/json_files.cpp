#include "analysis/builtins/support.h"
#include "analysis/interpreter/faults.h"
#include "analysis/modules/module_loader.h"
#include "analysis/values/dict_items.h"

// JSON that the program names. It is read as the Python expression that it also is.
namespace tensorls::builtins {
namespace {

// Anything larger is data, not settings.
constexpr std::size_t kMaxJsonBytes = 128 * std::size_t{1024};

class JsonReader {
 public:
  JsonReader(World& world, const SyntaxTree& tree) : world_(world), tree_(tree) {}

  Value read(const Node& node, Name label = {}) {
    switch (node.kind) {
      case NodeKind::Dict:
        return object(node);
      case NodeKind::List:
        return array(node);
      case NodeKind::String:
        return string(node);
      case NodeKind::Integer:
        return node.has(Node::kOverflow) ? fresh_int(world_) : integer(node.integer, label);
      case NodeKind::Float:
        return Value::floating(node.real);
      case NodeKind::Unary:
        if (node[0].is(NodeKind::Float)) return Value::floating(-node[0].real);
        return node[0].is(NodeKind::Integer) && !node[0].has(Node::kOverflow) ? integer(-node[0].integer, label) : other();
      case NodeKind::Identifier:
        if (node.name == "null"_name) return Value::none();
        return node.name == "true"_name || node.name == "false"_name ? Value::boolean(node.name == "true"_name) : other();
      default:
        return other();
    }
  }

 private:
  Value other() { return unknown(world_, Reason::RunTimeData); }

  Value integer(std::int64_t number, Name label) {
    Value value = Value::number(number);
    value.origin = world_.arena.make<Origin>(label, world_.place);
    return value;
  }

  Value string(const Node& node) {
    const std::string_view written = tree_.source().slice(tree_.body(0).range(node));
    const bool escapes_differ = written.find("\\/") != std::string_view::npos || written.find("\\u") != std::string_view::npos;
    return escapes_differ || node.has(Node::kOverflow) ? any(world_, Kind::AnyStr) : Value::string(node.name);
  }

  Value array(const Node& node) {
    std::vector<Value> items;
    for (const Node& item : node.children()) items.push_back(read(item));
    return container(world_, Layout::List, tuple(world_, items));
  }

  Value object(const Node& node) {
    Value items = tuple(world_, {});
    if (node.child_count > kMaxSequenceLength / 2) return container(world_, Layout::Dict, unknown_dict_items(world_, other()));
    for (const Node& pair : node.children()) {
      if (!pair.is(NodeKind::Pair)) return other();
      items = dict_store(world_, items, read(pair[0]), read(pair[1], pair[0].name));
    }
    return container(world_, Layout::Dict, items);
  }

  World& world_;
  const SyntaxTree& tree_;
};

Value json_value(Run& run, const std::optional<std::string>& text) {
  World& world = world_of(run);
  if (text && text->size() <= kMaxJsonBytes && spend(run, text->size() / 8)) {
    const std::shared_ptr<const SyntaxTree> tree = parse("<json>", "[" + *text + "]");
    const std::span<const Node> statements = tree->body(0).block().children();
    if (tree->errors().empty() && statements.size() == 1 && statements[0].is(NodeKind::ExpressionStatement)) {
      const Node& wrapper = statements[0][0];
      if (wrapper.is(NodeKind::List) && wrapper.child_count == 1) return JsonReader(world, *tree).read(wrapper[0]);
    }
  }
  return unknown(world, Reason::RunTimeData);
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
    if (auto text = libraries.finder.read(folder + "/" + path.substr(path.starts_with("./") ? 2 : 0))) return text;
  }
  return std::nullopt;
}

Value parse_json(Run& run, const Arguments& arguments) {
  return json_value(run, arguments[0].is(Kind::Str) ? std::optional(arguments[0].name.str()) : std::nullopt);
}

Value read_json(Run& run, const Arguments& arguments) {
  const bool is_named = arguments[0].is(Kind::Str) && arguments[0].text().ends_with(".json");
  return json_value(run, is_named ? read_named_file(run, arguments[0].name.str()) : std::nullopt);
}

constexpr Native kNatives[] = {
    {"parse_json", pure<parse_json>, 1},
    {"read_json", pure<read_json>, 1},
};

}  // namespace

NativeTable json_natives() { return kNatives; }

}  // namespace tensorls::builtins
