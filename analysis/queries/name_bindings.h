#pragma once

#include "analysis/queries/syntax_cursor.h"

// Where names are bound within one file, by Python's rules of scope.
namespace tensorls::queries {

Name bound_by(const Cursor& binding);
std::string_view package_of(const Cursor& alias);  // Empty for a relative import.
// The definitions, targets and imports of a function, class or top level. An empty name gives them all.
Cursors bindings_in(const Cursor& scope, Name name = {});
// The bindings whose value a use of the name at this place may see.
Cursors visible_bindings(const Cursor& use, Name name);
// The targets `self.name` in a class's methods; only the constructor's, if it has any.
Cursors attribute_bindings(const Cursor& type, Name name);
// The class whose instance, or which itself, the expression is as a method's first parameter.
std::optional<Cursor> class_of_receiver(const Cursor& expression);
// What a plain assignment gives this target.
std::optional<Cursor> assigned_value(const Cursor& target);

}  // namespace tensorls::queries
