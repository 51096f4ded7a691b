#pragma once

#include <map>
#include <string>

#include "analysis/queries/syntax_cursor.h"

namespace tensorls {
class ModuleLoader;
}

namespace tensorls::queries {

// Follows names through the text of the project and of installed packages, stubs included. Unlike the
// interpreter it never sees the catalog in place of a framework. It serves one request.
//
// A name leads to its declarations: definitions, targets and parameters, or the top level of a module.
// Those in source files come before those in stubs.
class Sources {
 public:
  Sources(std::shared_ptr<ModuleLoader> loader, File own_file);

  File read(const std::string& path);  // Null if there is no such file.
  bool is_installed(const SyntaxTree& file) const;

  // Of a name or a chain of attributes, as far as imports, classes and `self` decide it.
  Cursors resolve(const Cursor& expression);
  Cursors resolve_dotted(std::string_view absolute_name);
  // What an import binds. Any other declaration is itself.
  Cursors through_import(const Cursor& binding);
  Cursors imported_module(const Cursor& import, std::string_view dotted_name);
  // With what plain aliases such as `relu = torch.relu` stand for, after them.
  Cursors with_aliases(Cursors declarations);

  Cursors member(const Cursors& owners, Name name);
  Cursors bases_of(const Cursor& type);
  // The first binding of each name in the classes and their bases, or in the modules.
  std::map<std::string, Cursor> all_members(const Cursors& owners);

 private:
  Cursors module_in(const std::string& folder, std::string_view name);
  Cursors package_at(const std::string& folder);
  Cursors top_level_module(const SyntaxTree& importer, std::string_view name);
  Cursors descend(Cursors modules, std::string_view dotted_name);
  Cursors submodule(const Cursor& package, std::string_view name);
  Cursors module_member(const Cursor& module, Name name);
  Cursors class_member(const Cursor& type, Name name);
  Cursors through_imports(const Cursors& bindings);
  Cursors once(const Cursor& owner, Name name, FunctionRef<Cursors()> find);

  std::shared_ptr<ModuleLoader> loader_;
  File own_file_;
  std::map<std::string, File> files_;
  std::map<std::pair<const Node*, std::uint32_t>, Cursors> found_;  // Empty while sought, which ends cycles.
  int depth_ = 0;
};

bool is_stub(const SyntaxTree& file);

}  // namespace tensorls::queries
