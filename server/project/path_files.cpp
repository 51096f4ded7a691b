#include "server/project/path_files.h"

#include "grammar/syntax_tree.h"
#include "server/system/disk.h"
#include "server/system/paths.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

const Node* assigned_value(const Node& statement, Name name) {
  if (statement.is(NodeKind::Assign) && statement[1].name == name) return &statement[0];
  if (statement.is(NodeKind::AnnotatedAssign) && statement[0].name == name) return &statement[2];
  return nullptr;
}

// setuptools writes a module whose MAPPING gives the folder of each dotted package name.
void add_finder_roots(std::vector<std::string>& roots, const std::string& finder_path) {
  const auto tree = parse_on_demand(finder_path, read_text(finder_path).text);
  for (const Node& statement : tree->body(0).block().children()) {
    const Node* mapping = assigned_value(statement, "MAPPING"_name);
    if (mapping == nullptr || !mapping->is(NodeKind::Dict)) continue;
    for (const Node& pair : mapping->children()) {
      if (!pair.is(NodeKind::Pair) || !pair[0].is(NodeKind::String) || !pair[1].is(NodeKind::String))
        continue;
      std::string root = pair[1].name.str();
      for (std::size_t depth = split_at(pair[0].name.text(), ".").size(); depth > 0; --depth) {
        root = parent_folder(root);
      }
      if (root != "/" && is_folder(root)) roots.push_back(real_path(root));
    }
  }
}

}  // namespace

std::vector<std::string> folders_from_path_files(const std::string& site_packages) {
  std::vector<std::string> roots;
  for (const DiskEntry& entry : list_folder(site_packages).value_or(std::vector<DiskEntry>{})) {
    if (!entry.name.ends_with(".pth")) continue;
    const FileContent content = read_text(join_path(site_packages, entry.name));
    for (const std::string_view line : non_empty_lines(content.text)) {
      const std::vector<std::string_view> words = split_at(line, " \t;");
      if (words.empty() || line.starts_with('#')) continue;
      if (words.size() > 1 && words[0] == "import") {
        const std::string module(words[1]);
        if (module.starts_with("__editable__"))
          add_finder_roots(roots, join_path(site_packages, module + ".py"));
      } else if (const std::string folder = join_path(site_packages, trim_spaces(line)); is_folder(folder)) {
        roots.push_back(real_path(folder));
      }
    }
  }
  return roots;
}

}  // namespace tensorls::server
