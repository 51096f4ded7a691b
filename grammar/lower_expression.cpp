#include <algorithm>

#include "grammar/literals.h"
#include "grammar/phrase_lowering.h"

namespace tensorls::grammar {
namespace {

void set_operator(Node& node, Operator op) { node.variant = static_cast<std::uint8_t>(op); }

// The comparison that starts with `token`. Its right operand follows, so there is a next token.
Operator comparison_operator(const Token* token) {
  if (token->is(TokenKind::In)) return Operator::In;
  if (token->is(TokenKind::Not)) return Operator::NotIn;
  if (token->is(TokenKind::Is)) return token[1].is(TokenKind::Not) ? Operator::IsNot : Operator::Is;
  return token->op;
}

// Whether it binds less tightly than `|`.
bool is_loose(const Phrase& phrase, const ParseNode& node) {
  return node.is(Rule::Logical) || node.is(Rule::Comparison) || node.is(Rule::Conditional) ||
         node.is(Rule::Lambda) || (node.is(Rule::Unary) && phrase.first(node).is(TokenKind::Not));
}

}  // namespace

Name LoweringContext::mangled_name(const Token& token) const {
  const std::string_view name = slice(text, token.range);
  if (class_name.empty() || !name.starts_with("__") || name.ends_with("__")) return Name(name);
  const std::size_t start = class_name.text().find_first_not_of('_');
  if (start == std::string_view::npos) return Name(name);
  return Name(std::string("_").append(class_name.text().substr(start)).append(name));
}

void LoweringContext::identifier(const Token& token) {
  nodes.leaf(NodeKind::Identifier, token.range).name = mangled_name(token);
}

void PhraseLowering::lower(LoweringContext& context, Tokens tokens, PhraseForm form, Reader reader) {
  PhraseLowering lowering(context, tokens, form);
  (lowering.*reader)();
  lowering.phrase_.check_prefixes_claimed();
}

const ParseNode& PhraseLowering::expressions_root() const {
  const ParseNode& root = phrase_.root();
  if (!root.is(Rule::Sequence)) reject(root, "expected an expression");
  return root;
}

void PhraseLowering::read_condition() {
  const ParseNode& root = expressions_root();
  if (is_tuple(root)) reject(root, "a tuple needs parentheses here");
  if (phrase_.before(root).is(TokenKind::Walrus)) return element(root[0]);
  expression(root[0]);
}

void PhraseLowering::read_subject() { sequence(expressions_root()); }

void PhraseLowering::read_field() {
  const ParseNode& root = expressions_root();
  value(is_tuple(root) ? root : root[0]);
}

const Token& PhraseLowering::name_token(const ParseNode& node) const {
  if (!node.is(Rule::Atom) || phrase_.is_dotted_name(node) || !phrase_.first(node).is(TokenKind::Name))
    reject(node, "expected a name");
  return phrase_.first(node);
}

bool PhraseLowering::is_tuple(const ParseNode& node) const {
  return node.child_count != 1 || (node[0].end < node.end && phrase_.after(node[0]).is(TokenKind::Comma));
}

ByteRange PhraseLowering::range_with_prefix(const ParseNode& node) const {
  const Token* first = &phrase_.first(node);
  if (phrase_.before(node).is(Operator::Multiply)) first -= 1;
  if (phrase_.before(node).is(TokenKind::Walrus)) first -= 2;
  return {first->range.begin, phrase_.range(node).end};
}

void PhraseLowering::expression(const ParseNode& node) {
  if (phrase_.is_dotted_name(node)) return attribute_chain(node);
  if (node.is(Rule::Atom)) return atom(phrase_.first(node));
  const Descent descent(*this, node);
  const Mark mark = nodes_.mark();
  switch (node.rule) {
    case Rule::Attribute:
      expression(node[0]);
      close(NodeKind::Attribute, node, mark).name = context_.mangled_name(name_token(node[1]));
      return;
    case Rule::Binary:
      expression(node[0]);
      expression(node[1]);
      return set_operator(close(NodeKind::Binary, node, mark), phrase_.after(node[0]).op);
    case Rule::Conditional:
      if (node[1].is(Rule::Conditional) || node[1].is(Rule::Lambda))
        reject(node[1], "this condition needs parentheses");
      for (const std::uint32_t index : {1, 0, 2}) expression(node[index]);
      close(NodeKind::Conditional, node, mark);
      return;
    case Rule::Dict:
      return dictionary(node);
    case Rule::Annotation:
      return expression(node[0]);
    case Rule::Subscript:
      return subscript(node);
    case Rule::Call:
      return call(node);
    case Rule::Unary:
      return unary(node);
    case Rule::Logical:
      return logical(node);
    case Rule::Comparison:
      return comparison(node);
    case Rule::Lambda:
      return lambda(node);
    case Rule::Parenthesized:
      return parenthesized(node);
    case Rule::List:
      return collection(NodeKind::List, node);
    case Rule::Set:
      return collection(NodeKind::Set, node);
    case Rule::ListComprehension:
      return comprehension(NodeKind::ListComprehension, node);
    case Rule::SetComprehension:
      return comprehension(NodeKind::SetComprehension, node);
    case Rule::DictComprehension:
      return comprehension(NodeKind::DictComprehension, node);
    case Rule::Generator:
      return comprehension(NodeKind::GeneratorExpression, node);
    case Rule::Yield:
      reject(node, "'yield' needs parentheses here");
    case Rule::Sequence:
      reject(node, "a tuple needs parentheses here");
    case Rule::Assignment:
      reject(node, "an assignment is not allowed here; to compare, write '=='");
    default:
      reject(node, "expected an expression");
  }
}

void PhraseLowering::optional_expression(const ParseNode* node) {
  if (node == nullptr) return nodes_.absent();
  expression(*node);
}

void PhraseLowering::element(const ParseNode& node) {
  const Token* prefix = phrase_.before(node).is(TokenKind::Equals) ? nullptr : phrase_.claim_prefix(node);
  if (prefix == nullptr) return expression(node);
  const Mark mark = nodes_.mark();
  const bool is_named = prefix->is(TokenKind::Walrus);
  if (is_named) context_.identifier(prefix[-1]);
  expression(node);
  nodes_.close(is_named ? NodeKind::NamedExpression : NodeKind::Starred, range_with_prefix(node), mark);
}

void PhraseLowering::elements(const ParseNode& node) {
  for (const ParseNode& child : node.children()) {
    element(child);
    if (nodes_.last().is(NodeKind::Starred) && is_loose(phrase_, child))
      reject(child, "this needs parentheses after '*'");
  }
}

void PhraseLowering::dictionary(const ParseNode& node) {
  check_no_lone_comma(node);
  const Mark mark = nodes_.mark();
  for (const ParseNode& item : node.children()) {
    if (item.is(Rule::DoubleStarred) && is_loose(phrase_, item[0]))
      reject(item, "this needs parentheses after '**'");
    dict_item(item);
  }
  close(NodeKind::Dict, node, mark);
}

void PhraseLowering::check_no_lone_comma(const ParseNode& node) const {
  const Token& second = (&phrase_.first(node))[1];
  if (second.is(TokenKind::Comma)) fail(second.range, "expected an expression before ','");
}

void PhraseLowering::value(const ParseNode& node) {
  if (node.is(Rule::Yield)) return yield(node);
  if (!node.is(Rule::Sequence)) return expression(node);
  for (const ParseNode& child : node.children()) {
    if (phrase_.before(child).is(TokenKind::Walrus))
      fail(range_with_prefix(child), "':=' needs parentheses here");
  }
  sequence(node);
}

void PhraseLowering::sequence(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  elements(node);
  if (is_tuple(node)) nodes_.close(NodeKind::Tuple, range_with_prefix(node), mark);
}

void PhraseLowering::collection(NodeKind kind, const ParseNode& node) {
  const Mark mark = nodes_.mark();
  elements(node);
  close(kind, node, mark);
}

void PhraseLowering::parenthesized(const ParseNode& node) {
  if (is_tuple(node)) return collection(NodeKind::Tuple, node);
  if (phrase_.before(node[0]).is(TokenKind::Walrus)) return element(node[0]);
  value(node[0]);
}

void PhraseLowering::atom(const Token& token) {
  switch (token.kind) {
    case TokenKind::Name:
      return context_.identifier(token);
    case TokenKind::Number:
      return read_number(context_.text, token.range, nodes_.leaf(NodeKind::Integer, token.range));
    case TokenKind::Text:
    case TokenKind::String:
      return lower_string(context_, token);
    case TokenKind::None:
      nodes_.leaf(NodeKind::None, token.range);
      return;
    case TokenKind::True:
      nodes_.leaf(NodeKind::True, token.range);
      return;
    case TokenKind::False:
      nodes_.leaf(NodeKind::False, token.range);
      return;
    case TokenKind::Ellipsis:
      nodes_.leaf(NodeKind::Ellipsis, token.range);
      return;
    default:
      fail(token.range, "a keyword cannot be used as a name");
  }
}

void PhraseLowering::attribute_chain(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  const Token& first = phrase_.first(node);
  context_.identifier(first);
  for (const Token* name = &first; name != &phrase_.last(node);) {
    name += 2;
    nodes_.close(NodeKind::Attribute, {first.range.begin, name->range.end}, mark).name =
        context_.mangled_name(*name);
  }
}

void PhraseLowering::subscript(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  expression(node[0]);
  const Mark indices = nodes_.mark();
  for (const ParseNode& index : node.children(1)) {
    if (index.is(Rule::Slice)) {
      slice_bounds(index);
    } else {
      element(index);
    }
  }
  const Token& last = (&phrase_.last(node))[-1];
  if (node.child_count > 2 || last.is(TokenKind::Comma) || nodes_.last().is(NodeKind::Starred)) {
    nodes_.close(NodeKind::Tuple, {range_with_prefix(node[1]).begin, last.range.end}, indices);
  }
  close(NodeKind::Subscript, node, mark);
}

void PhraseLowering::slice_bounds(const ParseNode& node) {
  std::array<const ParseNode*, 3> bounds{};
  std::size_t colons = 0;
  const Token* token = &phrase_.first(node);
  for (const ParseNode& bound : node.children()) {
    for (; token < &phrase_.first(bound); ++token) colons += token->is(TokenKind::Colon) ? 1 : 0;
    bounds.at(colons) = &bound;
    token = &phrase_.last(bound) + 1;
  }
  const Mark mark = nodes_.mark();
  for (const ParseNode* bound : bounds) optional_expression(bound);
  close(NodeKind::Slice, node, mark);
}

void PhraseLowering::call(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  expression(node[0]);
  if (node[1].is(Rule::Arguments)) {
    arguments(node[1]);
  } else {
    expression(node[1]);
  }
  close(NodeKind::Call, node, mark);
}

void PhraseLowering::arguments(const ParseNode& node) {
  bool saw_keyword = false;
  bool saw_double_star = false;
  check_no_lone_comma(node);
  for (const ParseNode& argument : node.children()) {
    if (keyword_argument(argument, &PhraseLowering::expression)) {
      saw_keyword = true;
    } else if (argument.is(Rule::DoubleStarred)) {
      dict_item(argument);
      saw_double_star = true;
    } else {
      element(argument);
      if (saw_double_star || (saw_keyword && !nodes_.last().is(NodeKind::Starred))) {
        reject(argument, "a positional argument cannot follow a keyword argument");
      }
    }
  }
}

// Adds nothing and returns false for another kind of argument.
bool PhraseLowering::keyword_argument(const ParseNode& node,
                                      void (PhraseLowering::*lower_value)(const ParseNode&)) {
  const bool is_spelt = node.is(Rule::KeywordArgument);
  if (!is_spelt && !phrase_.before(node).is(TokenKind::Equals)) return false;
  const Token& name = is_spelt ? name_token(node[0]) : phrase_.claim_prefix(node)[-1];
  const Mark mark = nodes_.mark();
  (this->*lower_value)(is_spelt ? node[1] : node);
  nodes_.close(NodeKind::Keyword, {name.range.begin, phrase_.range(node).end}, mark).name =
      Name(slice(context_.text, name.range));
  return true;
}

void PhraseLowering::unary(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  const Token& sign = phrase_.first(node);
  const ParseNode& operand = node[0];
  if (!sign.is(TokenKind::Await)) {
    expression(operand);
    const Operator op = sign.is(TokenKind::Not)       ? Operator::Not
                        : sign.is(Operator::Subtract) ? Operator::Negate
                        : sign.is(Operator::Add)      ? Operator::Plus
                                                      : Operator::Invert;
    return set_operator(close(NodeKind::Unary, node, mark), op);
  }
  // `await` is spelt as a sign, but unlike one it binds more tightly than `**`.
  if (operand.is(Rule::Unary)) reject(operand, "this needs parentheses after 'await'");
  const bool is_power = operand.is(Rule::Binary);
  const ParseNode& awaited = is_power ? operand[0] : operand;
  expression(awaited);
  nodes_.close(NodeKind::Await, {sign.range.begin, phrase_.range(awaited).end}, mark);
  if (!is_power) return;
  expression(operand[1]);
  set_operator(close(NodeKind::Binary, node, mark), Operator::Power);
}

void PhraseLowering::logical(const ParseNode& node) {
  const TokenKind word = phrase_.after(node[0]).kind;
  // In preorder, a run of left operands lies side by side.
  const ParseNode* leftmost = &node;
  while (leftmost->is(Rule::Logical) && phrase_.after((*leftmost)[0]).is(word)) ++leftmost;
  const Mark mark = nodes_.mark();
  expression(*leftmost);
  for (const ParseNode* parent = leftmost; parent != &node;) {
    const ParseNode& right = (*--parent)[1];
    if (right.is(Rule::Lambda)) reject(right, "this lambda needs parentheses");
    expression(right);
  }
  set_operator(close(NodeKind::Logical, node, mark), word == TokenKind::And ? Operator::And : Operator::Or);
}

void PhraseLowering::comparison(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  expression(node[0]);
  const Token* sign = &phrase_.after(node[0]);
  for (const ParseNode& right : node.children(1)) {
    const Mark operand = nodes_.mark();
    expression(right);
    set_operator(nodes_.close(NodeKind::Comparator, {sign->range.begin, phrase_.range(right).end}, operand),
                 comparison_operator(sign));
    sign = &phrase_.after(right);
  }
  close(NodeKind::Compare, node, mark);
}

void PhraseLowering::lambda(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  if (node.child_count > 1) {
    parameters(node[0]);
  } else {
    const std::uint32_t end = phrase_.first(node).range.end;
    nodes_.leaf(NodeKind::Group, {end, end});
  }
  const bool outer_saw_yield = std::exchange(context_.saw_yield, false);
  expression(node.back());
  close(NodeKind::Lambda, node, mark).flags =
      std::exchange(context_.saw_yield, outer_saw_yield) ? Node::kGenerator : 0;
}

void PhraseLowering::yield(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  context_.saw_yield = true;
  if (node.child_count == 0) {
    nodes_.absent();
  } else {
    value(node[0]);
  }
  const bool delegates = node.child_count > 0 && phrase_.before(node[0]).is(TokenKind::From);
  close(delegates ? NodeKind::YieldFrom : NodeKind::Yield, node, mark);
}

void PhraseLowering::dict_item(const ParseNode& node) {
  const Mark mark = nodes_.mark();
  for (const ParseNode& child : node.children()) expression(child);
  close(node.is(Rule::Pair) ? NodeKind::Pair : NodeKind::DoubleStarred, node, mark);
}

void PhraseLowering::comprehension(NodeKind kind, const ParseNode& node) {
  const Mark mark = nodes_.mark();
  if (kind == NodeKind::DictComprehension) {
    dict_item(node[0]);
  } else {
    element(node[0]);
    if (nodes_.last().is(NodeKind::Starred)) reject(node[0], "a comprehension cannot unpack with '*'");
  }
  const auto clauses = node.children(1);
  for (auto next = clauses.begin(); next != clauses.end();) {
    const ParseNode& loop = *next;
    if (loop.child_count != 2 || loop[1].end != loop.end) {
      reject(loop, "put parentheses around this generator, or around the tuple that it loops over");
    }
    const Mark clause = nodes_.mark();
    target(loop[0]);
    expression(loop[1]);
    ByteRange range = phrase_.range(loop);
    for (++next; next != clauses.end() && (*next).is(Rule::IfClause); ++next) {
      expression((*next)[0]);
      range.end = phrase_.range(*next).end;
    }
    nodes_.close(NodeKind::Clause, range, clause).flags =
        phrase_.first(loop).is(TokenKind::Async) ? Node::kAsync : 0;
  }
  close(kind, node, mark);
}

}  // namespace tensorls::grammar
