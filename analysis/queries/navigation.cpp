#include "analysis/queries/navigation.h"

#include <algorithm>

#include "analysis/interpreter/run.h"
#include "analysis/queries/name_bindings.h"
#include "analysis/values/describe.h"
#include "analysis/values/join.h"
#include "grammar/characters.h"

namespace tensorls::queries {
namespace {

constexpr std::size_t kMaxOrigins = 12;
constexpr std::size_t kMaxLooks = 200;

// `import a.b.c` and `from a.b import c` name a module with each part.
Cursors module_named_at(Sources& sources, const Cursor& import, std::uint32_t offset) {
  const std::string_view text = import.file()->source().text();
  const std::uint32_t end = grammar::kNameCharacters.skip(text, offset);
  std::uint32_t begin = offset;
  while (begin > 0 && (text[begin - 1] == '.' || grammar::kNameCharacters.contains(text[begin - 1]))) --begin;
  while (begin < end && text[begin] == '.') ++begin;
  return sources.imported_module(import, text.substr(begin, end - begin));
}

Cursors parameters_named_by(Inquiry& inquiry, const Cursor& keyword) {
  if (!keyword.parent().is(NodeKind::Call)) return {};
  Cursors found;
  for (const Cursor& callee : inquiry.sources.with_aliases(inquiry.declarations_of(keyword.parent()[0]))) {
    const bool is_class = callee.is(NodeKind::ClassDef);
    for (const Cursor& function :
         is_class ? inquiry.sources.member({callee}, "__init__"_name) : Cursors{callee}) {
      if (found.empty() && function.is(NodeKind::FunctionDef)) found = bindings_in(function, keyword->name);
    }
    std::erase_if(found, [](const Cursor& binding) { return !binding.is(NodeKind::Parameter); });
    if (found.empty() && is_class) found = inquiry.sources.member({callee}, keyword->name);
  }
  return found;
}

Cursors declarations_at(Inquiry& inquiry, std::uint32_t offset) {
  const Cursor at = Cursor::near(inquiry.file, offset);
  const Cursor parent = at.parent();
  if (at.is(NodeKind::ImportFrom)) return module_named_at(inquiry.sources, at, offset);
  if (at.is(NodeKind::Alias) && parent.is(NodeKind::Import))
    return module_named_at(inquiry.sources, parent, offset);
  if (at.is(NodeKind::Alias) || parent.is(NodeKind::Alias))
    return inquiry.sources.through_import(at.is(NodeKind::Alias) ? at : parent);
  if (at.is(NodeKind::Parameter)) return {at};
  if (at.is(NodeKind::Keyword)) return parameters_named_by(inquiry, at);
  if (at.index() == 0 && (parent.is(NodeKind::FunctionDef) || parent.is(NodeKind::ClassDef))) return {parent};
  Cursors found = inquiry.declarations_of(at);
  // An import that leads nowhere is still where the name comes from.
  return found.empty() && at.is(NodeKind::Identifier) ? visible_bindings(at, at->name) : found;
}

// Source rather than stubs, and one place for all the overloads of a function.
Cursors worth_visiting(Cursors found) {
  const auto drop_unless_all = [&](auto is_lesser) {
    if (!std::ranges::all_of(found, is_lesser)) return void(std::erase_if(found, is_lesser));
    if (!found.empty()) found.erase(found.begin() + 1, found.end());
  };
  std::erase_if(found, is_in_catalog);
  drop_unless_all([](const Cursor& each) { return is_stub(*each.file()); });
  drop_unless_all([](const Cursor& each) { return has_decorator(each, "overload"); });
  return found;
}

std::vector<Value> sizes_in(World& world, const Value& value) {
  const ShortList<Value> alternatives = alternatives_of(value);
  std::vector<Value> sizes;
  for (const Value& one : alternatives) {
    const TensorType* tensor = tensor_of(world, one);
    const Value items = tensor != nullptr ? tensor->shape() : sequence_of(world, one);
    std::ranges::copy_if(items.present() ? items.items() : Values(&one, 1), std::back_inserter(sizes),
                         &Value::is_int);
  }
  return sizes;
}

// An invented size comes from the parameter or variable that it is named after.
std::optional<Cursor> namesake_of(Sources& sources, const Cursor& use, const Value& size) {
  const Symbol* symbol = size.is(Kind::Symbolic) ? polynomial::as_symbol(*size.polynomial) : nullptr;
  if (symbol == nullptr || symbol->name.empty()) return std::nullopt;
  Cursors found = visible_bindings(use, symbol->name);
  if (const std::optional<Cursor> type = use.enclosing(NodeKind::ClassDef); type && found.empty()) {
    for (const Cursor& constructor : bindings_in(*type, "__init__"_name)) {
      if (constructor.is(NodeKind::FunctionDef)) found = bindings_in(constructor, symbol->name);
    }
    if (found.empty()) found = sources.member({*type}, symbol->name);
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

struct Origins {
  std::vector<SizeOrigin> found;
  std::size_t looks = 0;
};

}  // namespace

std::vector<Location> definitions_at(Inquiry& inquiry, std::uint32_t offset) {
  std::vector<Location> locations;
  for (const Cursor& found : worth_visiting(declarations_at(inquiry, offset))) {
    // A package without an `__init__.py` has no file to open.
    if (!found.is_top_level() || inquiry.sources.read(found.file()->path()))
      locations.push_back(found.name_location());
  }
  return locations;
}

std::vector<SizeOrigin> size_origins(Inquiry& inquiry, const Cursor& expression) {
  const auto look = [&](Run& run, const Value& value, Origins& origins) {
    for (const Value& size :
         ++origins.looks <= kMaxLooks ? sizes_in(run.world, value) : std::vector<Value>()) {
      std::optional<Cursor> origin =
          size.has_origin() ? inquiry.cursor_at(run, size.origin()->place) : std::nullopt;
      if (!origin) origin = namesake_of(inquiry.sources, expression, size);
      if (!origin || is_in_catalog(*origin) || origins.found.size() == kMaxOrigins) continue;
      const auto is_same = [&](const SizeOrigin& known) {
        return known.location.file == origin->file() && known.location.range == origin->range();
      };
      if (std::ranges::none_of(origins.found, is_same))
        origins.found.push_back({describe_size(run.world, size), {origin->file(), origin->range()}});
    }
    return !origins.found.empty();
  };
  return inquiry.gather<Origins>(expression, look).value_or(Origins()).found;
}

}  // namespace tensorls::queries
