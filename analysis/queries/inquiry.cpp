#include "analysis/queries/inquiry.h"

#include <algorithm>

#include "analysis/interpreter/reading.h"
#include "analysis/modules/source_finder.h"
#include "analysis/modules/text_search.h"
#include "analysis/values/join.h"
#include "grammar/characters.h"

namespace tensorls::queries {

Inquiry::Inquiry(Workspace& workspace, File file, std::stop_token cancel)
    : workspace(workspace),
      file(std::move(file)),
      cancel(std::move(cancel)),
      sources(workspace.project(), this->file) {}

std::any Inquiry::inspect(const Cursor& expression, FunctionRef<void(Run&, const Value&, std::any&)> look) {
  const auto inspector = [&](Run& run, const Place& /*place*/, const Value& value, std::any& answer) {
    look(run, resolve(run.world, value), answer);
  };
  return workspace.inspect(file, expression.range(), inspector, cancel);
}

std::optional<Cursor> Inquiry::cursor_at(Run& run, const Place& place) {
  const Place current = place ? current_place(run.session, place) : place;
  const File text = current ? sources.read(current.body->tree->path()) : nullptr;
  if (!text) return std::nullopt;
  const ByteRange range = current.body->range(*current.node);
  for (Cursor found = Cursor::at(text, range.begin); !found.is_top_level(); found = found.parent()) {
    if (found.range() == range && found.is(current.node->kind)) return found;
  }
  return std::nullopt;
}

Cursors Inquiry::declarations_of(Run& run, const Object* object) {
  if (object->layout == Layout::Module) {
    const Module& module = *object->module;
    const File text = module.in_catalog() || module.path.empty() ? nullptr : sources.read(module.path);
    return text ? Cursors{Cursor(text)} : sources.resolve_dotted(module.name.text());
  }
  if (object->layout == Layout::Function || !object->class_info->module->in_catalog()) {
    const std::optional<Cursor> found = cursor_at(
        run, object->layout == Layout::Class ? object->class_info->place : object->function_info->place);
    return found ? Cursors{*found} : Cursors();
  }
  // The catalog lays its files out differently, but some package above has the class under the same name.
  const ClassInfo& type = *object->class_info;
  std::string package = type.module->is_framework ? type.module->name.str() : "";
  for (; !package.empty(); package.resize(package.find('.') == std::string::npos ? 0 : package.rfind('.'))) {
    if (Cursors found = sources.resolve_dotted(package + "." + type.name.str()); !found.empty()) return found;
  }
  return {};
}

Cursors Inquiry::classes_of(Run& run, const Value& value) {
  const Object* type = has_layout(value, Layout::Class) ? value.object : class_of(run, value);
  Cursors classes;
  for (const Object* base : type != nullptr ? type->class_info->mro : std::span<const Object* const>())
    std::ranges::move(declarations_of(run, base), std::back_inserter(classes));
  return classes;
}

Cursors Inquiry::member_of(Run& run, const Value& value, Name name) {
  const ShortList<Value> alternatives = alternatives_of(value);
  for (const Value& owner : alternatives) {
    if (has_layout(owner, Layout::Module)) return sources.member(declarations_of(run, owner.object), name);
    const Cursors classes = classes_of(run, owner);
    for (auto type = classes.begin(); type != classes.end(); ++type) {
      // A class and its stub go together.
      const auto end =
          std::find_if(type, classes.end(), [&](const Cursor& each) { return each->name != (*type)->name; });
      if (Cursors found = sources.member({type, end}, name); !found.empty()) return found;
    }
  }
  return {};
}

Cursors Inquiry::declarations_of(const Cursor& expression) {
  Cursors written = sources.resolve(expression);
  if (!written.empty() || !expression.is(NodeKind::Attribute)) return written;
  if (std::ranges::any_of(sources.resolve(expression[0]), &Cursor::is_top_level)) return {};
  const auto look = [&](Run& run, const Value& owner, Cursors& found) {
    if (found.empty()) found = member_of(run, owner, expression->name);
    return !found.empty() || owner.is(Kind::Object);
  };
  return gather<Cursors>(expression[0], look).value_or(Cursors());
}

bool is_in_catalog(const Cursor& cursor) { return cursor.file()->path().starts_with(kBuiltInCatalog); }

const ExpressionFact* fact_of(const FileReport& report, ByteRange range) {
  const auto found = std::ranges::lower_bound(report.expressions, range, {}, &ExpressionFact::range);
  return found != report.expressions.end() && found->range == range ? &*found : nullptr;
}

std::string_view class_in(std::string_view type) {
  return type.substr(0, grammar::kNameCharacters.skip(type, 0));
}

bool is_tensor(const ExpressionFact& fact) {
  const std::string_view name = class_in(fact.type);
  return name.ends_with("Tensor") || has_word("Array ndarray Parameter Buffer Variable EagerParamBase", name);
}

bool is_scripted(const FileReport& report, const Cursor& function) {
  const ByteRange range = function.range();
  const auto is_compilers = [](const std::string& note) { return note.starts_with("TorchScript type"); };
  return std::ranges::any_of(report.expressions, [&](const ExpressionFact& fact) {
    return range.contains(fact.range.begin) && std::ranges::any_of(fact.notes, is_compilers);
  });
}

}  // namespace tensorls::queries
