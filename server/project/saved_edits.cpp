#include "server/project/saved_edits.h"

#include <ranges>

#include "server/project/notebook.h"
#include "server/system/disk.h"
#include "server/system/file_updates.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

// Where a place in the decoded text lies in the saved bytes. Lines are the same in both.
std::uint32_t saved_offset(const SourceText& saved, const SourceText& decoded, std::uint32_t offset) {
  const Position position = decoded.position(offset, ColumnUnit::Utf8);
  const ByteRange line = saved.line_range(position.line);
  const ByteRange decoded_line = decoded.line_range(position.line);
  const std::string_view rest = decoded.slice({offset, decoded_line.end});
  if (saved.slice(line).ends_with(decoded.slice(decoded_line))) {
    return line.end - static_cast<std::uint32_t>(rest.size());
  }
  std::uint32_t end = line.begin;
  while (end < line.end && decode_source(saved.text().substr(0, end)).text.size() != offset) ++end;
  return end;
}

std::string edited_python(const std::string& bytes, const SourceText& decoded,
                          const std::vector<Fix>& fixes) {
  const SourceText saved(bytes);
  std::string edited = bytes;
  for (const Fix& fix : std::views::reverse(fixes)) {
    const std::uint32_t begin = saved_offset(saved, decoded, fix.range.begin);
    edited.replace(begin, saved_offset(saved, decoded, fix.range.end) - begin, fix.replacement);
  }
  return edited;
}

}  // namespace

void save_with_fixes(const SyntaxTree& file, const std::vector<Fix>& fixes) {
  const bool is_notebook = is_notebook_path(file.path());
  const auto text_of = [&](const std::string& bytes) {
    return is_notebook ? parse_notebook(bytes).text : decode_source(bytes).text;
  };
  const FileContent saved = read_bytes(file.path());
  if (saved.failure) throw UserError(*saved.failure);
  std::string wanted = file.source().text();
  if (text_of(saved.text) != wanted) throw UserError("it changed while it was checked");
  std::string bytes = is_notebook ? saved.text : edited_python(saved.text, file.source(), fixes);
  for (const Fix& fix : std::views::reverse(fixes)) {
    wanted.replace(fix.range.begin, fix.range.end - fix.range.begin, fix.replacement);
    if (is_notebook) replace_in_notebook(bytes, fix.range, fix.replacement);
  }
  if (text_of(bytes) != wanted)
    throw UserError("the fix cannot be written in the form that the file is saved in");
  if (const auto failure = replace_file(file.path(), bytes)) throw UserError(*failure);
}

}  // namespace tensorls::server
