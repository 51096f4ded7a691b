#include "analysis/queries/documentation.h"

#include <algorithm>
#include <array>

#include "analysis/modules/text_search.h"
#include "analysis/queries/name_bindings.h"
#include "grammar/characters.h"
#include "grammar/string_scanner.h"

namespace tensorls::queries {
namespace {

// A file whose top-level calls document what a package's stubs only declare.
struct DocumentingFile {
  std::string_view package;
  std::string_view path;
  bool has_functions;
  bool has_members;
};

constexpr std::array kDocumentingFiles{
    DocumentingFile{"/torch/", "_torch_docs.py", true, false},
    DocumentingFile{"/torch/", "_tensor_docs.py", false, true},
    DocumentingFile{"/numpy/", "_core/_add_newdocs.py", true, true},
    DocumentingFile{"/numpy/", "core/_add_newdocs.py", true, true},
    DocumentingFile{"/paddle/", "_paddle_docs.py", true, true},
};

// A template's fields are filled in when the package is imported.
std::string without_fields(std::string_view text) {
  std::string plain;
  for (std::uint32_t at = 0; at < text.size(); ++at) {
    const std::uint32_t end = grammar::kNameCharacters.skip(text, at + 1);
    if (text[at] == '{' && grammar::char_at(text, end) == '}') {
      at = end;
      continue;
    }
    plain += text[at];
    if ((text[at] == '{' || text[at] == '}') && grammar::char_at(text, at + 1) == text[at]) ++at;
  }
  return plain;
}

std::string literal_text(std::string_view source) {
  std::string text;
  std::uint32_t offset = 0;
  while (const auto quote =
             offset < source.size() ? grammar::find_opening_quote(source, offset) : std::nullopt) {
    const grammar::StringLiteral literal = grammar::scan_string(source, *quote);
    for (std::uint32_t at = literal.content.begin; at < literal.content.end; ++at) {
      const char next = grammar::char_at(source, at + 1);
      const bool is_escape =
          !literal.raw && source[at] == '\\' && (next == '\\' || next == '\n' || grammar::is_quote(next));
      if (is_escape) ++at;
      if (!is_escape || next != '\n') text += source[at];
    }
    offset = grammar::kWhitespace.skip(source, literal.range.end);
  }
  return text;
}

// Of literals, their sums and their `format`.
std::string text_of(const Cursor& expression) {
  switch (expression->kind) {
    case NodeKind::Docstring:
    case NodeKind::String:
      return literal_text(expression.text());
    case NodeKind::FormattedString:
      return without_fields(literal_text(expression.text()));
    case NodeKind::Binary:
      return text_of(expression[0]) + text_of(expression[1]);
    case NodeKind::Call:
      if (!expression.node()[0].is(NodeKind::Attribute) || expression.node()[0].name != "format"_name)
        return "";
      return without_fields(text_of(expression[0][0]));
    default:
      return "";
  }
}

// The first argument that is text of several lines.
std::string text_passed_in(const Cursor& call) {
  for (std::size_t index = 1; index < call->child_count; ++index) {
    std::string text =
        call.node()[index].is(NodeKind::Tuple) ? text_passed_in(call[index]) : text_of(call[index]);
    if (text.find('\n') != std::string::npos) return text;
  }
  return "";
}

std::string own_text(const Cursor& declaration) {
  if (const std::optional<Cursor> value = assigned_value(declaration))
    return value->is(NodeKind::Call) ? text_passed_in(*value) : "";
  const bool is_class = declaration.is(NodeKind::ClassDef);
  if (!is_class && !declaration.is(NodeKind::FunctionDef) && !declaration.is_top_level()) return "";
  const Cursor block = declaration.block();
  if (block->child_count > 0 && block.node()[0].is(NodeKind::Docstring)) return text_of(block[0]);
  for (const Cursor& target : is_class ? bindings_in(declaration, "__doc__"_name) : Cursors()) {
    if (const std::optional<Cursor> value = assigned_value(target)) return text_of(*value);
  }
  return "";
}

// `add(torch.sum, ...)`, `add("view", ...)`, `add("module", "zeros", ...)`, `add("module", "ndarray", ("T",
// ...))`.
bool documents(const Node& call, Name name, const std::optional<Cursor>& type) {
  if (call.child_count < 3) return false;
  const bool names_module =
      call[1].is(NodeKind::String) && call[1].name.text().find('.') != std::string_view::npos;
  if (!names_module)
    return call[1].name == name && (type || call[0].name.text().find("method") == std::string_view::npos);
  if (call.child_count < 4) return false;
  if (!call[3].is(NodeKind::Tuple)) return !type && call[2].name == name;
  return type && call[2].name == "ndarray"_name && call[3].child_count > 0 && call[3][0].name == name;
}

std::string attached_text(Sources& sources, const Cursor& declaration) {
  const std::string& path = declaration.file()->path();
  const std::optional<Cursor> type = class_around(declaration);
  const bool is_arrays = type && ((*type)->name.text().find("Tensor") != std::string_view::npos ||
                                  has_word("ndarray _ArrayOrScalarCommon", (*type)->name.text()));
  if (!is_stub(*declaration.file()) || (type && !is_arrays)) return "";
  for (const DocumentingFile& known : kDocumentingFiles) {
    const std::size_t at = path.rfind(known.package);
    if (at == std::string::npos || !(type ? known.has_members : known.has_functions)) continue;
    const File file = sources.read(path.substr(0, at + known.package.size()).append(known.path));
    if (!file) continue;
    const Cursor module(file);
    for (std::size_t index = 0; index < module->child_count; ++index) {
      const Node& statement = module.node()[index];
      if (statement.is(NodeKind::ExpressionStatement) && statement[0].is(NodeKind::Call) &&
          documents(statement[0], declaration->name, type))
        return text_passed_in(module[index][0]);
    }
  }
  return "";
}

// What a function that is made at import is made from. JAX sets its methods then, from private functions.
Cursors ingredients_of(Sources& sources, const Cursor& declaration) {
  if (const std::optional<Cursor> value = assigned_value(declaration); value && value->is(NodeKind::Call)) {
    Cursors passed;
    for (std::size_t index = 1; index < (*value)->child_count; ++index) {
      const Cursor argument = (*value)[index];
      std::ranges::copy_if(sources.resolve(argument.is(NodeKind::Keyword) ? argument[0] : argument),
                           std::back_inserter(passed),
                           [](const Cursor& each) { return each.is(NodeKind::FunctionDef); });
    }
    return passed;
  }
  const bool is_jax_array = declaration.file()->path().ends_with("/jax/_src/basearray.pyi");
  return is_jax_array ? sources.resolve_dotted("jax._src.numpy.array_methods._" + declaration->name.str())
                      : Cursors();
}

std::string docstring_of(Sources& sources, const Cursors& declarations) {
  const Cursors all = sources.with_aliases(declarations);
  for (const Cursor& declaration : all) {
    if (std::string text = own_text(declaration); !text.empty()) return text;
  }
  for (const Cursor& declaration : all) {
    if (std::string text = attached_text(sources, declaration); !text.empty()) return text;
    for (const Cursor& ingredient : ingredients_of(sources, declaration)) {
      if (std::string text = own_text(ingredient); !text.empty()) return text;
    }
  }
  return "";
}

// Compiled functions begin their documentation with their signature.
Documentation without_signature(Documentation blocks) {
  if (blocks.empty()) return blocks;
  const std::string_view first = blocks.front().text;
  const std::size_t bracket = first.find('(');
  if (bracket != std::string_view::npos && bracket > 0 && first.find(' ') > bracket)
    blocks.erase(blocks.begin());
  return blocks;
}

// The function that a short text leaves its explanation to.
std::string_view referral_in(const Documentation& blocks) {
  for (const DocBlock& block : blocks.size() <= 2 ? std::span(blocks) : std::span<const DocBlock>()) {
    for (const std::string_view opening : {"See `", "Refer to `"}) {
      if (!block.text.starts_with(opening)) continue;
      const std::string_view rest = std::string_view(block.text).substr(opening.size());
      return rest.substr(0, rest.find_first_of("`("));
    }
  }
  return {};
}

}  // namespace

Documentation documentation_of(Sources& sources, const Cursors& declarations) {
  const auto read = [&](const Cursors& found) {
    return without_signature(read_docstring(docstring_of(sources, found)));
  };
  Documentation blocks = read(declarations);
  if (const std::string_view other = referral_in(blocks); !other.empty()) {
    const Documentation more = read(sources.resolve_dotted(other));
    blocks.insert(blocks.end(), more.begin(), more.end());
  }
  return blocks;
}

}  // namespace tensorls::queries
