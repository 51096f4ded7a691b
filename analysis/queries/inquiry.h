#pragma once

#include <any>
#include <optional>
#include <stop_token>

#include "analysis/queries/sources.h"
#include "analysis/workspace/workspace.h"

namespace tensorls::queries {

// One question about one version of a file. It joins what the text says to what a run knows.
// For a thread that may analyse.
class Inquiry {
 public:
  Inquiry(Workspace& workspace, File file, std::stop_token cancel);

  // Shows `look` each value that the expression has in one entry point: the first for which it returns true.
  template <typename Answer, typename Look>
  std::optional<Answer> gather(const Cursor& expression, const Look& look) {
    const std::any found = inspect(expression, [&](Run& run, const Value& value, std::any& held) {
      if (auto* answer = std::any_cast<Answer>(&held)) return void(look(run, value, *answer));
      if (Answer first{}; look(run, value, first)) held = std::move(first);
    });
    const auto* answer = std::any_cast<Answer>(&found);
    return answer != nullptr ? std::optional(*answer) : std::nullopt;
  }

  // Of a name or an attribute.
  Cursors declarations_of(const Cursor& expression);
  // Of a class, a function or a module. For a class of the catalog they lie in the installed framework.
  Cursors declarations_of(Run& run, const Object* object);
  // Of the classes of a value, nearest first.
  Cursors classes_of(Run& run, const Value& value);
  Cursors member_of(Run& run, const Value& value, Name name);
  // In the newest text. The place may lie in the catalog.
  std::optional<Cursor> cursor_at(Run& run, const Place& place);

  Workspace& workspace;
  const File file;
  const std::stop_token cancel;
  Sources sources;

 private:
  std::any inspect(const Cursor& expression, FunctionRef<void(Run&, const Value&, std::any&)> look);
};

bool is_in_catalog(const Cursor& cursor);
const ExpressionFact* fact_of(const FileReport& report, ByteRange range);
std::string_view class_in(std::string_view type);  // `Tensor` in `Tensor[2, 3] float32`.
bool is_tensor(const ExpressionFact& fact);
// Whether TorchScript compiles the function.
bool is_scripted(const FileReport& report, const Cursor& function);

}  // namespace tensorls::queries
