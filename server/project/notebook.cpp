#include "server/project/notebook.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "server/system/disk.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

using Json = nlohmann::json;

// The cell magics that run their body as Python in the notebook's own scope.
constexpr std::array<std::string_view, 5> kPythonMagics = {"%%time", "%%timeit", "%%capture", "%%prun",
                                                           "%%debug"};

bool is_python(std::string_view cell) {
  cell = trim_spaces(cell);
  if (!cell.starts_with("%%")) return true;
  return std::ranges::count(kPythonMagics, cell.substr(0, cell.find_first_of(" \t\r\n"))) > 0;
}

std::string cell_text(const Json& source) {
  std::string text;
  for (const Json& line : source)
    text += line.get_ref<const std::string&>();  // A string is its only element.
  return text;
}

// Kernels write `python`, `Python` or `python3`, and editors fill in only one of the two fields.
bool has_python_kernel(const Json& document) {
  for (const char* field : {"/metadata/kernelspec/language", "/metadata/language_info/name"}) {
    const Json::json_pointer pointer(field);
    if (!document.contains(pointer) || !document.at(pointer).is_string()) continue;
    const auto& language = document.at(pointer).get_ref<const std::string&>();
    if (!language.empty()) return language.find("ython") != std::string::npos;
  }
  return true;
}

NotebookSource join_cells(const Json& document) {
  NotebookSource notebook;
  if (!has_python_kernel(document)) return notebook;
  std::size_t number = 0;
  for (const Json& cell : document.at("cells")) {
    ++number;
    if (cell.at("cell_type") != "code") continue;
    notebook.cells.push_back({number, static_cast<std::uint32_t>(notebook.text.size())});
    append_cell(notebook.text, cell_text(cell.at("source")));
  }
  return notebook;
}

struct SourceString {
  std::string text;
  std::size_t begin = 0;  // In the saved bytes, with the quotes.
  std::size_t end = 0;
};

std::size_t opening_quote(std::string_view bytes, std::size_t closing_quote) {
  std::size_t quote = bytes.rfind('"', closing_quote - 1);
  while (bytes[quote - 1] == '\\') quote = bytes.rfind('"', quote - 1);
  return quote;
}

// The strings of one cell's source. The parser has read just past each when it reports it.
std::vector<SourceString> source_strings(const std::string& bytes, std::size_t cell_number) {
  constexpr int kSectionDepth = 1, kCellDepth = 2, kFieldDepth = 3;
  std::istringstream stream(bytes);
  std::vector<SourceString> strings;
  Json section;
  Json field;
  std::size_t number = 0;
  const auto observe = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    using enum Json::parse_event_t;
    if (event == key && depth == kSectionDepth) section = parsed;
    if (event == key && depth == kFieldDepth) field = parsed;
    if (section != "cells") return true;
    if (event == object_start && depth == kCellDepth) ++number;
    if (event == value && number == cell_number && field == "source" && parsed.is_string()) {
      const auto end = static_cast<std::size_t>(stream.tellg());
      strings.push_back({parsed.get<std::string>(), opening_quote(bytes, end - 1), end});
    }
    return true;
  };
  std::ignore = Json::parse(stream, observe);
  return strings;
}

}  // namespace

void replace_in_notebook(std::string& bytes, ByteRange range, std::string_view replacement) {
  const std::vector<NotebookCell> cells = parse_notebook(bytes).cells;
  const NotebookCell& cell =
      *std::prev(std::ranges::upper_bound(cells, range.begin, {}, &NotebookCell::begin));
  std::size_t begin = cell.begin;
  for (SourceString& string : source_strings(bytes, cell.number)) {
    const std::size_t end = begin + string.text.size();
    if (begin <= range.begin && range.begin < end && range.end <= end) {
      const std::size_t length = string.end - string.begin;
      const bool was_ascii = Json(string.text).dump() != bytes.substr(string.begin, length);
      string.text.replace(range.begin - begin, range.end - range.begin, replacement);
      bytes.replace(string.begin, length, Json(string.text).dump(-1, ' ', was_ascii));
      return;
    }
    begin = end;
  }
}

NotebookSource read_notebook(const std::string& path) {
  const FileContent content = read_bytes(path);
  if (content.failure) return {.failure = content.failure};
  return parse_notebook(content.text);
}

NotebookSource parse_notebook(const std::string& bytes) {
  try {
    return join_cells(Json::parse(bytes));
  } catch (const Json::parse_error& error) {
    const std::uint32_t line = SourceText(bytes.substr(0, error.byte - 1)).line_count();
    return {.failure = "line " + std::to_string(line) + " is not valid JSON in UTF-8"};
  } catch (const Json::exception&) {
    return {.failure = "not a Jupyter notebook of format 4"};
  }
}

void append_cell(std::string& joined, std::string_view cell) {
  const bool python = is_python(cell);
  for (const char byte : cell) joined += python || byte == '\n' || byte == '\r' ? byte : ' ';
  joined += '\n';
}

}  // namespace tensorls::server
