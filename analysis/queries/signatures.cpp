#include "analysis/queries/signatures.h"

#include <algorithm>

#include "analysis/modules/text_search.h"
#include "analysis/queries/name_bindings.h"
#include "grammar/token.h"

namespace tensorls::queries {
namespace {

// On one line, without comments. Stubs rename the built-in types that their classes hide: `_int`.
std::string compact_text(const Cursor& expression) {
  const SourceText& source = expression.file()->source();
  std::vector<grammar::Token> tokens;
  grammar::tokenize(source.text(), expression.range(), tokens);
  std::string text;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const grammar::Token& token = tokens[index];
    const bool is_apart = index > 0 && tokens[index - 1].range.end < token.range.begin &&
                          !tokens[index - 1].is(grammar::TokenKind::Open) &&
                          !token.is(grammar::TokenKind::Close);
    std::string_view word = source.slice(token.range);
    if (has_word("_int _bool _float _complex _str _dtype _device _layout _size", word) &&
        word.starts_with('_'))
      word.remove_prefix(1);
    text.append(is_apart ? " " : "").append(word.substr(0, word.find_first_of("\r\n")));
  }
  return text;
}

class Builder {
 public:
  explicit Builder(std::string_view name) : signature_{std::string(name) + "("} {}

  void add(Name name, ParameterKind kind, const Cursor& annotation, const Cursor& fallback) {
    std::string& label = signature_.label;
    const ParameterKind last =
        signature_.parameters.empty() ? ParameterKind::Ordinary : signature_.parameters.back().kind;
    if (!signature_.parameters.empty()) label += ", ";
    if (kind == ParameterKind::KeywordOnly && last < ParameterKind::Variadic) label += "*, ";
    const auto begin = static_cast<std::uint32_t>(label.size());
    label += kind == ParameterKind::Variadic ? "*" : kind == ParameterKind::Keywords ? "**" : "";
    label += name.text();
    if (annotation->present()) label += ": " + compact_text(annotation);
    if (fallback->present()) label += (annotation->present() ? " = " : "=") + compact_text(fallback);
    signature_.parameters.push_back({name.str(), kind, {begin, static_cast<std::uint32_t>(label.size())}});
  }

  Signature finish(const std::string& result) {
    signature_.label += result.empty() ? ")" : ") -> " + result;
    return std::move(signature_);
  }

 private:
  Signature signature_;
};

Signature signature_of(const Cursor& function, std::string_view name, bool is_bound) {
  const bool is_lambda = function.is(NodeKind::Lambda);
  const Cursor parameters = function[is_lambda ? 0 : 2];
  const bool hides_first =
      has_decorator(function, "classmethod") || (is_bound && !has_decorator(function, "staticmethod"));
  Builder builder(name);
  for (std::size_t index = 0; index < parameters->child_count; ++index) {
    const Cursor parameter = parameters[index];
    if (index == 0 && hides_first && parameter->parameter_kind() < ParameterKind::Variadic) continue;
    builder.add(parameter->name, parameter->parameter_kind(), parameter[0], parameter[1]);
  }
  const bool has_result = !is_lambda && function.node()[3].present() && function->name != "__init__"_name;
  return builder.finish(has_result ? compact_text(function[3]) : "");
}

// A dataclass, a named tuple or a Flax module is built from its fields.
void add_fields(Sources& sources, const Cursor& type, Cursors& fields, Cursors& visited) {
  if (std::ranges::any_of(visited, [&](const Cursor& each) { return &each.node() == &type.node(); })) return;
  visited.push_back(type);
  for (const Cursor& base : sources.bases_of(type)) {
    if (sources.is_installed(*base.file()) == sources.is_installed(*type.file()))
      add_fields(sources, base, fields, visited);
  }
  for (const Cursor& target : bindings_in(type)) {
    const Cursor field = target.parent();
    if (!field.is(NodeKind::AnnotatedAssign) || has_word(field[1].text(), "ClassVar") ||
        target->name.text().starts_with('_'))
      continue;
    const auto known =
        std::ranges::find(fields, target->name, [](const Cursor& each) { return each.node()[0].name; });
    known != fields.end() ? void(*known = field) : fields.push_back(field);
  }
}

bool takes_anything(const Signature& signature) {
  return !signature.parameters.empty() && signature.parameters.back().kind == ParameterKind::Keywords &&
         signature.parameters.size() <= 2 && signature.parameters.front().kind >= ParameterKind::Variadic;
}

std::vector<Signature> constructors_of(Sources& sources, const Cursor& type, std::string_view name) {
  Cursors initialisers = sources.member({type}, "__init__"_name);
  std::erase_if(initialisers, [](const Cursor& each) { return !each.is(NodeKind::FunctionDef); });
  std::vector<Signature> written = signatures_of(sources, initialisers, name, true);
  if (!written.empty() && !takes_anything(written.front())) return written;
  Cursors fields;
  Cursors visited;
  if (bindings_in(type, "__init__"_name).empty()) add_fields(sources, type, fields, visited);
  if (fields.empty()) return written;
  Builder builder(name);
  for (const Cursor& field : fields)
    builder.add(field.node()[0].name, ParameterKind::Ordinary, field[1], field[2]);
  return {builder.finish("")};
}

}  // namespace

bool is_property(const Cursor& declaration) {
  return has_decorator(declaration, "property") || has_decorator(declaration, "cached_property") ||
         has_decorator(declaration, "setter");
}

std::vector<Signature> signatures_of(Sources& sources, const Cursors& declarations, std::string_view name,
                                     bool is_bound) {
  Cursors functions;
  for (const Cursor& declaration : sources.with_aliases(declarations)) {
    if (declaration.is(NodeKind::ClassDef) && functions.empty())
      return constructors_of(sources, declaration, name);
    const bool is_function = declaration.is(NodeKind::FunctionDef) || declaration.is(NodeKind::Lambda);
    if (is_function && !is_property(declaration) &&
        (functions.empty() || functions[0].file() == declaration.file()))
      functions.push_back(declaration);
  }
  // Source has one implementation, the last, which says all that its overloads do.
  if (!functions.empty() && !has_decorator(functions.back(), "overload")) {
    const std::vector<Signature> implementation{signature_of(functions.back(), name, is_bound)};
    if (!takes_anything(implementation.front()) || !has_decorator(functions.front(), "overload"))
      return implementation;
    functions.pop_back();
  }
  std::vector<Signature> signatures;
  for (const Cursor& function : functions) {
    Signature signature = signature_of(function, name, is_bound);
    if (std::ranges::count(signatures, signature.label, &Signature::label) == 0)
      signatures.push_back(std::move(signature));
  }
  return signatures;
}

}  // namespace tensorls::queries
