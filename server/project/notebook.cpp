#include "server/project/notebook.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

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

NotebookSource join_cells(const Json& document) {
  NotebookSource notebook;
  const Json::json_pointer language("/metadata/kernelspec/language");
  if (document.contains(language) && document.at(language) != "python") return notebook;
  std::size_t number = 0;
  for (const Json& cell : document.at("cells")) {
    ++number;
    if (cell.at("cell_type") != "code") continue;
    notebook.cells.push_back({number, static_cast<std::uint32_t>(notebook.text.size())});
    append_cell(notebook.text, cell_text(cell.at("source")));
  }
  return notebook;
}

}  // namespace

NotebookSource read_notebook(const std::string& path) {
  const FileContent content = read_bytes(path);
  if (content.failure) return {.failure = content.failure};
  try {
    return join_cells(Json::parse(content.text));
  } catch (const Json::parse_error& error) {
    return {.failure = "invalid JSON at byte " + std::to_string(error.byte)};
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
