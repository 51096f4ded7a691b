#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/queries/syntax_cursor.h"

namespace tensorls::queries {

struct TextEdit {
  ByteRange range;
  std::string text;
};

// How a definition can refer to names of other packages, and the imports that this takes.
class ImportEdits {
 public:
  explicit ImportEdits(const Cursor& definition);

  bool uses_package(std::string_view package) const;
  // An existing import is used if there is one. Otherwise the name, or else its package, is imported.
  // Nothing if both names are taken.
  std::optional<std::string> spell(std::string_view package, std::string_view name, bool prefers_bare_name);
  std::vector<TextEdit> edits() const;

 private:
  bool is_free(std::string_view name) const;
  bool is_unshadowed(const Cursor& alias) const;

  Cursor definition_;
  Cursors aliases_;  // Of the imports that have certainly run by then.
  std::set<std::string> packages_;
  std::set<std::pair<std::string, std::string>> names_;
};

}  // namespace tensorls::queries
