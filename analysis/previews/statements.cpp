#include "analysis/previews/statements.h"

#include <algorithm>

namespace tensorls::previews {
namespace {

constexpr std::string_view kTimed = "%time ";

bool is_block(const Node& node) { return node.is(NodeKind::Block) || node.is(NodeKind::BodyReference); }

// An empty tuple may span lines, and be followed by a semicolon.
void blank(std::string& text, ByteRange range) {
  if (range.begin >= range.end) return;
  for (std::uint32_t at = range.begin; at < range.end; ++at) {
    if (text[at] != '\n' && text[at] != '\r') text[at] = ' ';
  }
  std::uint32_t last = range.end - 1;
  while (last > range.begin && text[last] != ' ') --last;
  text[last] = ')';
  text[range.begin] = last == range.begin ? '0' : '(';
}

bool is_elif(const Statement& statement, std::string_view text) {
  return statement.is(NodeKind::If) && text.substr(statement.range.begin).starts_with("elif");
}

void blank_within(std::string& text, const Block& block, const StatementSet& left_out) {
  for (const Statement* statement : block) {
    if (left_out.contains(statement) && !is_elif(*statement, text)) {
      blank(text, statement->range);
      continue;
    }
    if (left_out.contains(statement)) {
      text.replace(statement->range.begin, 4, "else");
      blank(text, {statement->range.begin + 5, statement->range.end});
      text[statement->range.begin + 4] = ':';
      continue;
    }
    for (const Block& inner : statement->blocks) blank_within(text, inner, left_out);
  }
}

}  // namespace

const Statement* Statement::function() const {
  const Statement* outer = parent;
  while (outer != nullptr && !outer->is(NodeKind::FunctionDef)) outer = outer->parent;
  return outer;
}

Statements::Statements(const SyntaxTree& file) : file_(file) {
  top_level_ = read_block(file.body(0), file.body(0).block(), nullptr);
}

Block Statements::read_block(const Body& body, const Node& block, const Statement* parent) {
  Block statements;
  for (const Node& node : block.children()) {
    Statement& statement = all_.emplace_back(Statement{&body, &node, body.range(node), parent, {}});
    if (statement.is_definition() && node[1].child_count > 0) {
      const std::size_t sign = file_.source().text().rfind('@', body.range(node[1][0]).begin);
      statement.range.begin = std::min(statement.range.begin, static_cast<std::uint32_t>(sign));
    }
    read_blocks(body, node, statement);
    statements.push_back(&statement);
  }
  return statements;
}

void Statements::read_blocks(const Body& body, const Node& node, Statement& owner) {
  for (const Node& child : node.children()) {
    if (child.is(NodeKind::Block)) {
      owner.blocks.push_back(read_block(body, child, &owner));
    } else if (child.is(NodeKind::BodyReference)) {
      const Body& inner = file_.body(static_cast<std::size_t>(child.integer));
      owner.blocks.push_back(read_block(inner, inner.block(), &owner));
    } else if (child.is(NodeKind::Group) || child.is(NodeKind::Handler) || child.is(NodeKind::Case)) {
      read_blocks(body, child, owner);
    }
  }
}

const Statement* Statements::innermost_at(std::uint32_t offset) const {
  const Statement* found = nullptr;
  for (const Statement& statement : all_) {
    if (statement.range.contains(offset)) found = &statement;
  }
  return found;
}

void for_each_in_scope(const Block& block, FunctionRef<void(const Statement&)> visit) {
  for (const Statement* statement : block) {
    visit(*statement);
    if (statement->is_definition()) continue;
    for (const Block& inner : statement->blocks) for_each_in_scope(inner, visit);
  }
}

void for_each_own_node(const Node& statement, FunctionRef<void(const Node&)> visit) {
  visit(statement);
  for (const Node& child : statement.children()) {
    if (!is_block(child)) for_each_own_node(child, visit);
  }
}

const Node* root_variable(const Node& expression) {
  const Node* node = &expression;
  while (node->is(NodeKind::Attribute) || node->is(NodeKind::Subscript) || node->is(NodeKind::Call))
    node = &(*node)[0];
  return node->is(NodeKind::Identifier) ? node : nullptr;
}

std::string without(const Statements& statements, const StatementSet& left_out) {
  std::string text = statements.file().source().text();
  blank_within(text, statements.top_level(), left_out);
  return text;
}

std::string as_plain_python(const SyntaxTree& file) {
  const SourceText& source = file.source();
  std::string text = source.text();
  const Statements statements(file);
  for (const Statement& statement : statements.all()) {
    const ByteRange line = source.line_range(source.position(statement.range.begin, ColumnUnit::Utf8).line);
    const std::size_t first = text.find_first_not_of(" \t", line.begin);
    const std::string_view code = source.slice(statement.range);
    if (first < line.end && text.compare(first, kTimed.size(), kTimed) == 0) {
      // The statement moves left, since its indentation counts.
      const std::size_t timed =
          std::min<std::size_t>(text.find_first_not_of(' ', first + kTimed.size()), line.end);
      std::fill_n(&text[first], timed - first, ' ');
      std::rotate(&text[first], &text[timed], &text[line.end]);
    } else if ((statement.is(NodeKind::Pass) || statement.is(NodeKind::Error)) &&
               (code.find_first_of("%!?") == 0 || code.ends_with('?'))) {
      blank(text, statement.range);
    }
  }
  return text;
}

}  // namespace tensorls::previews
