#include "analysis/dialects/torchscript/annotations.h"

#include <algorithm>

#include "analysis/interpreter/faults.h"

namespace tensorls::torchscript {
namespace {

constexpr std::string_view kTypeMark = "# type:";
constexpr std::uint32_t kMaxNamedTuples = 32;  // In one annotation; they may hold themselves.

// An expression that was written inside a string or a comment.
class ParsedText {
 public:
  explicit ParsedText(const std::string& text) : tree_(parse("", "_ = (" + text + "\n)\n")) {}

  const Node* expression() const {
    const Node& block = tree_->body(0).block();
    const bool is_whole = tree_->errors().empty() && block.child_count == 1 && block[0].is(NodeKind::Assign);
    return is_whole ? &block[0][0] : nullptr;
  }

 private:
  std::shared_ptr<const SyntaxTree> tree_;
};

class TypeReader {
 public:
  TypeReader(Run& run, const Surroundings& surroundings, std::optional<Refusal>& refusal)
      : run_(run), surroundings_(surroundings), refusal_(&refusal) {}

  Type read(const Node& annotation);
  // For a node of a ParsedText, whose faults are shown at `holder`.
  Type read_within(const Node& holder, const Node& annotation);
  Type named_tuple(const Object* type);

 private:
  Type refuse(const Node& annotation, const std::string& what);
  Type generic(const Node& annotation);
  Type named(const Node& annotation);
  Type user_class(const Object* type);

  Run& run_;
  Surroundings surroundings_;
  std::optional<Refusal>* refusal_;
  const Node* holder_ = nullptr;
  std::uint32_t named_tuples_ = 0;
};

Type TypeReader::read(const Node& annotation) {
  switch (annotation.kind) {
    case NodeKind::None:
      return Type::of(Form::None);
    case NodeKind::Subscript:
      return generic(annotation);
    case NodeKind::Binary:
      return Type::union_of({read(annotation[0]), read(annotation[1])});
    case NodeKind::String: {
      const ParsedText text(annotation.name.str());
      const Node* written = text.expression();
      return written != nullptr ? read_within(annotation, *written) : Type{};
    }
    default:
      return named(annotation);
  }
}

Type TypeReader::read_within(const Node& holder, const Node& annotation) {
  const Scoped within(holder_, holder_ != nullptr ? holder_ : &holder);
  return read(annotation);
}

Type TypeReader::refuse(const Node& annotation, const std::string& what) {
  if (refusal_ != nullptr && !*refusal_)
    *refusal_ = Refusal{holder_ != nullptr ? holder_ : &annotation, "TorchScript has no type for " + what};
  return {};
}

Type TypeReader::generic(const Node& annotation) {
  const Value origin = find_dotted(run_, surroundings_, annotation[0]);
  for (const char* name : {"Sequence", "Iterable", "Iterator", "Mapping", "Set", "Callable", "Literal"}) {
    if (is_named(run_, origin, "typing", name))
      return refuse(annotation, std::string(name) + "; its containers are List, Tuple and Dict");
  }
  Form form = form_of_class(run_, origin);
  if (is_named(run_, origin, "typing", "Optional")) form = Form::Optional;
  if (is_named(run_, origin, "typing", "Union")) form = Form::Union;
  if (is_named(run_, origin, "torch._awaits", "_Await")) form = Form::Await;
  if (form == Form::Unknown) return {};

  const Node& index = annotation[1];
  std::vector<Type> items;
  for (const Node& item : index.is(NodeKind::Tuple) ? index.children() : std::span(&index, 1)) {
    if (item.is(NodeKind::Ellipsis)) return refuse(annotation, "a tuple of any length; use List");
    items.push_back(read(item));
  }
  if (form == Form::Union) return Type::union_of(items);
  if (form == Form::Optional) return items.size() == 1 ? Type::optional(items[0]) : Type{};
  const bool is_whole = form == Form::Tuple ||
                        ((form == Form::List || form == Form::Await) && items.size() == 1) ||
                        (form == Form::Dict && items.size() == 2);
  return is_whole ? Type::of(form, std::move(items)) : Type{};
}

Type TypeReader::named(const Node& annotation) {
  const Value value = find_dotted(run_, surroundings_, annotation);
  const std::string name = annotation.name.str();
  const Form form = form_of_class(run_, value);
  if (form == Form::List || form == Form::Tuple || form == Form::Dict) {
    const bool is_accepted = name == "list" || name == "tuple";
    return is_accepted ? Type{} : refuse(annotation, "a bare " + name + "; say what it holds");
  }
  if (form != Form::Unknown) return Type::of(form);
  if (is_named(run_, value, "typing", "Any")) return Type::of(Form::Any);
  if (is_named(run_, value, "torch", "dtype")) return Type::of(Form::Int);
  if (is_named(run_, value, "torch", "tensor"))
    return refuse(annotation, "the function torch.tensor; write torch.Tensor");
  if (is_named(run_, value, "torch", "Size")) return refuse(annotation, "torch.Size; use List[int]");
  if (is_named(run_, value, "torch.nn", "Module"))
    return refuse(annotation, "nn.Module; make it a submodule");
  return has_layout(value, Layout::Class) ? user_class(value.object) : Type{};
}

Type TypeReader::user_class(const Object* type) {
  if (modifier_of(run_, type) == "interface"_name) return Type::of(Form::Interface, type);
  if (is_named_tuple_class(run_, type)) return named_tuple(type);
  if (is_enum_class(run_, type)) return Type::of(Form::Enum, type);
  return is_plain_class(run_, type) ? Type::of(Form::Instance, type) : Type{};
}

Type TypeReader::named_tuple(const Object* type) {
  if (++named_tuples_ > kMaxNamedTuples) return {};
  const Scoped home(surroundings_, Surroundings{type->class_info->globals, type->class_info->closure});
  // Python evaluates the annotations of fields, so the compiler accepts more there.
  const Scoped<std::optional<Refusal>*> lenient(refusal_, nullptr);
  Type tuple = Type::of(Form::Tuple, type);
  for (const Node* field : named_tuple_fields(type)) tuple.items.push_back(read((*field)[1]));
  return tuple;
}

std::vector<std::size_t> type_comment_offsets(std::string_view source) {
  std::vector<std::size_t> offsets;
  for (std::size_t at = source.find(kTypeMark); at != std::string_view::npos;
       at = source.find(kTypeMark, at + 1)) {
    if (!source.substr(at + kTypeMark.size()).starts_with(" ignore")) offsets.push_back(at);
  }
  return offsets;
}

// What follows the mark, if there is one type comment and it has a line to itself.
std::string_view lone_type_comment(std::string_view source) {
  const std::vector<std::size_t> offsets = type_comment_offsets(source);
  if (offsets.size() != 1 || offsets[0] == 0) return {};
  const char before = source[source.find_last_not_of(" \t", offsets[0] - 1)];
  if (before != '\n' && before != '\r') return {};
  const std::string_view rest = source.substr(offsets[0] + kTypeMark.size());
  return rest.substr(0, rest.find_first_of("\r\n"));
}

}  // namespace

Type annotated_type(Run& run, const Surroundings& surroundings, const Node& annotation,
                    std::optional<Refusal>& refusal) {
  return TypeReader(run, surroundings, refusal).read(annotation);
}

Type named_tuple_type(Run& run, const Object* type) {
  std::optional<Refusal> ignored;
  return TypeReader(run, {}, ignored).named_tuple(type);
}

bool has_type_comment(const Place& definition) {
  return !type_comment_offsets(source_of(definition)).empty();
}

std::optional<CommentedTypes> commented_types(Run& run, const Surroundings& surroundings,
                                              const Place& definition, std::optional<Refusal>& refusal) {
  std::string comment(lone_type_comment(source_of(definition)));
  const std::size_t arrow = comment.find("->");
  if (arrow == std::string::npos) return std::nullopt;
  // `(A, B) -> C` is read as the pair `_(A, B), C`.
  const ParsedText text("_" + comment.replace(arrow, 2, ","));
  const Node* pair = text.expression();
  if (pair == nullptr || !pair->is(NodeKind::Tuple) || pair->child_count != 2 ||
      !(*pair)[0].is(NodeKind::Call))
    return std::nullopt;
  const Node& name = (*definition.node)[0];
  TypeReader reader(run, surroundings, refusal);
  CommentedTypes types;
  for (const Node& written : (*pair)[0].children().subspan(1)) {
    if (written.is(NodeKind::Ellipsis)) return std::nullopt;
    types.parameters.push_back(reader.read_within(name, written));
  }
  types.result = reader.read_within(name, (*pair)[1]);
  return types;
}

}  // namespace tensorls::torchscript
