#include "analysis/queries/import_edits.h"

#include <algorithm>
#include <map>

#include "analysis/queries/name_bindings.h"

namespace tensorls::queries {
namespace {

bool is_from(const Cursor& alias, std::string_view package) {
  return alias.parent().is(NodeKind::ImportFrom) && alias.parent()->integer == 0 &&
         alias.parent()->name.text() == package;
}

}  // namespace

ImportEdits::ImportEdits(const Cursor& definition) : definition_(definition) {
  for (const Cursor& binding : bindings_in(Cursor(definition.file()))) {
    if (binding.is(NodeKind::Alias) && binding.parent().parent().is_top_level() &&
        binding.range().end <= definition.range().begin)
      aliases_.push_back(binding);
  }
}

bool ImportEdits::uses_package(std::string_view package) const {
  return std::ranges::count(aliases_, package, package_of) > 0;
}

bool ImportEdits::is_free(std::string_view name) const {
  return visible_bindings(definition_[0], Name(name)).empty();
}

bool ImportEdits::is_unshadowed(const Cursor& alias) const {
  return std::ranges::all_of(visible_bindings(definition_[0], bound_by(alias)), [&](const Cursor& binding) {
    return binding.is(NodeKind::Alias) && package_of(binding) == package_of(alias);
  });
}

std::optional<std::string> ImportEdits::spell(std::string_view package, std::string_view name,
                                              bool prefers_bare_name) {
  for (const Cursor& alias : aliases_) {
    if (is_from(alias, package) && alias->name.text() == name && is_unshadowed(alias))
      return bound_by(alias).str();
  }
  for (const Cursor& alias : aliases_) {
    const bool binds_package = alias.parent().is(NodeKind::Import) && package_of(alias) == package &&
                               (alias->name.text() == package || !alias.node()[0].present());
    if (binds_package && is_unshadowed(alias)) return bound_by(alias).str().append(".").append(name);
  }
  if (is_free(name) && (prefers_bare_name || !is_free(package)))
    return names_.emplace(package, name).first->second;
  if (!is_free(package)) return std::nullopt;
  return std::string(*packages_.emplace(package).first).append(".").append(name);
}

std::vector<TextEdit> ImportEdits::edits() const {
  const SourceText& source = definition_.file()->source();
  const auto line_at = [&](std::uint32_t offset) {
    return source.line_range(source.position(offset, ColumnUnit::Utf8).line);
  };
  const std::uint32_t first_break = source.line_range(0).end;
  const std::string line_break =
      source.line_count() > 1 ? source.text().substr(first_break, source.line_range(1).begin - first_break)
                              : "\n";
  std::vector<TextEdit> edits;
  std::string lines;
  for (const std::string& package : packages_) lines.append(line_break).append("import ").append(package);
  std::map<std::string, std::string> lists;
  for (const auto& [package, name] : names_) lists[package].append(", ").append(name);
  for (const auto& [package, list] : lists) {
    const std::string_view wanted = package;
    const auto last = std::find_if(aliases_.rbegin(), aliases_.rend(), [&](const Cursor& alias) {
      return is_from(alias, wanted) && alias->name != "*"_name;
    });
    if (last != aliases_.rend()) edits.push_back({{last->range().end, last->range().end}, list});
    if (last == aliases_.rend())
      lines.append(line_break).append("from ").append(package).append(" import").append(list.substr(1));
  }
  if (lines.empty() || aliases_.empty()) return edits;
  // After the line on which the last import ends, unless another statement goes on from there.
  const Cursor import = aliases_.back().parent();
  const std::uint32_t end = line_at(import.range().end).end;
  const bool is_inside = Cursor::at(definition_.file(), end).outermost_statement().range().begin < end &&
                         !Cursor::at(definition_.file(), end).is_top_level();
  const std::uint32_t start = line_at(import.range().begin).begin;
  edits.push_back(is_inside ? TextEdit{{start, start}, lines.substr(line_break.size()) + line_break}
                            : TextEdit{{end, end}, lines});
  return edits;
}

}  // namespace tensorls::queries
