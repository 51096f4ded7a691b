#include "server/lsp/document_sync.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/lsp/protocol_json.h"

namespace tensorls::server {
namespace {

using lsp::list_member;
using lsp::member;
using lsp::read_uri;

Cell read_cell(const Json& item) {
  return {read_uri(item), lsp::read_version(item),
          std::make_shared<SourceText>(item.at("text").get<std::string>())};
}

// A copy, so that a faulty notification changes nothing. Copies share their texts.
Document copy_of(const Session& session, const Json& identifier) {
  const auto open = session.documents().find(read_uri(identifier));
  if (open == session.documents().end()) throw RpcError(ErrorCode::InvalidParams, "the document is not open");
  return open->second->document;
}

void edit_cell(Document& document, const Json& identifier, const Json& changes, ColumnUnit unit) {
  Cell* cell = document.find_cell(read_uri(identifier));
  if (cell == nullptr) throw RpcError(ErrorCode::InvalidParams, "the cell is not open");
  cell->apply(lsp::read_changes(changes), unit);
  cell->version = lsp::read_version(identifier);
}

bool is_code(const Json& notebook_cell) { return notebook_cell.at("kind") == 2; }

// A cell that only moves keeps the text that it had.
std::vector<Cell> read_notebook_cells(const Json& cells, const Json& opened_texts, const Document& before) {
  std::map<std::string, Cell> known;
  for (const Cell& cell : before.cells) known[cell.uri] = cell;
  for (const Json& item : opened_texts) {
    Cell& cell = known[read_uri(item)] = read_cell(item);
    cell.is_python = member(item, {"languageId"}) == "python";
  }
  std::vector<Cell> result;
  for (const Json& cell : cells) {
    const auto uri = cell.at("document").get<std::string>();
    const auto found = known.find(uri);
    result.push_back(found != known.end() ? found->second : Cell{uri, {}, std::make_shared<SourceText>("")});
    result.back().is_python = result.back().is_python && is_code(cell);
  }
  return result;
}

void restructure(Document& notebook, const Json& structure) {
  const Json& array = structure.at("array");
  std::vector<Cell>& cells = notebook.cells;
  const std::size_t start = std::min(array.at("start").get<std::size_t>(), cells.size());
  const std::size_t count = std::min(array.at("deleteCount").get<std::size_t>(), cells.size() - start);
  const std::vector<Cell> added =
      read_notebook_cells(list_member(array, {"cells"}), list_member(structure, {"didOpen"}), notebook);
  const auto first = cells.begin() + static_cast<std::ptrdiff_t>(start);
  cells.insert(cells.erase(first, first + static_cast<std::ptrdiff_t>(count)), added.begin(), added.end());
}

void change_notebook(Session& session, const Json& params, ColumnUnit unit) {
  Document notebook = copy_of(session, params.at("notebookDocument"));
  if (!notebook.is_notebook) throw RpcError(ErrorCode::InvalidParams, "the document is no notebook");
  const Json& change = member(params, {"change", "cells"});
  const Json& structure = member(change, {"structure"});
  bool changed = !structure.is_null();
  if (changed) restructure(notebook, structure);
  for (const Json& data : list_member(change, {"data"})) {
    Cell* cell = notebook.find_cell(data.at("document").get<std::string>());
    if (cell != nullptr && std::exchange(cell->is_python, is_code(data)) != is_code(data)) changed = true;
  }
  for (const Json& content : list_member(change, {"textContent"})) {
    edit_cell(notebook, content.at("document"), content.at("changes"), unit);
    changed = true;
  }
  if (changed) session.open(std::move(notebook));  // Running a cell only changes its metadata.
}

}  // namespace

bool synchronize(Session& session, const std::string& method, const Json& params, ColumnUnit unit) {
  if (method == "textDocument/didOpen") {
    const Cell cell = read_cell(params.at("textDocument"));
    session.open({.uri = cell.uri, .cells = {cell}});
  } else if (method == "textDocument/didChange") {
    Document document = copy_of(session, params.at("textDocument"));
    edit_cell(document, params.at("textDocument"), params.at("contentChanges"), unit);
    session.open(std::move(document));
  } else if (method == "textDocument/didClose") {
    session.close(read_uri(params.at("textDocument")));
  } else if (method == "notebookDocument/didOpen") {
    const Json& notebook = params.at("notebookDocument");
    session.open({read_uri(notebook), true,
                  read_notebook_cells(list_member(notebook, {"cells"}),
                                      list_member(params, {"cellTextDocuments"}), {})});
  } else if (method == "notebookDocument/didChange") {
    change_notebook(session, params, unit);
  } else if (method == "notebookDocument/didClose") {
    session.close(read_uri(params.at("notebookDocument")));
  } else {
    return false;
  }
  return true;
}

}  // namespace tensorls::server
