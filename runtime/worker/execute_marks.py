"""Adds calls of the probe to a script's syntax tree. No statement leaves its line."""

from __future__ import annotations

import ast
import re
from typing import Any

_Position = tuple[int, int]
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_LONGEST_NAME = 60
_GRAPH_COMPILER = re.compile(r"\b(function|to_static)\b")


def _begin(node: Any) -> _Position:
    return node.lineno, node.col_offset


def _end(node: Any) -> _Position:
    return node.end_lineno, node.end_col_offset


def _written(code: str, at: ast.AST) -> Any:
    statement = ast.parse(code).body[0]
    line, column = _begin(at)
    for node in ast.walk(statement):
        if hasattr(node, "lineno"):
            vars(node).update(lineno=line, end_lineno=line, col_offset=column, end_col_offset=column)
    return statement


def _passed_through(call: str, value: ast.expr) -> ast.expr:
    """The call, with `value` in place of its `...`."""
    node: ast.Call = _written(call, value).value
    node.args = [value if getattr(each, "value", None) is ... else each for each in node.args]
    return node


def _is_blank(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and getattr(statement.value, "elts", None) == []


def _is_future(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def _is_text(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _header_end(statement: Any) -> int:
    body = getattr(statement, "body", None) or [case.pattern for case in getattr(statement, "cases", ())]
    if not body:
        return int(statement.end_lineno)
    parts = (getattr(statement, name, None) for name in ("test", "iter", "subject"))
    return max(int(getattr(part, "end_lineno", statement.lineno)) for part in parts)


def _name_for(value: ast.expr) -> str:
    text = ast.unparse(value)
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def _receiver_of(value: ast.expr) -> str | None:
    """`opt` of `opt.step()`."""
    if not isinstance(value, ast.Call) or not isinstance(value.func, ast.Attribute):
        return None
    text = ast.unparse(value.func.value)
    return text if text.replace(".", "_").isidentifier() else None


class _Returns(ast.NodeTransformer):
    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value is not None:
            node.value = _passed_through(f"__preview__.keep('return', {node.lineno}, ...)", node.value)
        return node

    def visit(self, node: ast.AST) -> Any:
        return node if isinstance(node, _FUNCTIONS) else super().visit(node)


class Marker(ast.NodeTransformer):
    def __init__(self, plan: dict[str, Any], is_own_file: bool, is_imported_again: bool) -> None:
        nowhere = (0, 0)
        self._begin: _Position = tuple(plan["begin"]) if is_own_file else nowhere
        self._end: _Position = tuple(plan["end"]) if is_own_file else nowhere
        self._is_own_file = is_own_file
        self._is_imported_again = is_imported_again
        self._is_expression = plan["is_expression"]
        self._is_placed = False
        self._functions_around = 0
        self._has_other_routes = len(plan["routes"]) > 1 or plan["routes"][0]["invented"]

    def holds_selection(self, node: ast.AST) -> bool:
        return _begin(node) <= self._begin and self._end <= _end(node)

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.expr):
            return self._visit_statement(node)
        if not self._is_expression or self._is_placed or not self.holds_selection(node):
            return node
        if (_begin(node), _end(node)) != (self._begin, self._end) or isinstance(node, ast.FormattedValue):
            return self.generic_visit(node)
        self._is_placed = True
        return _passed_through(
            f"__preview__.expression({_name_for(node)!r}, {node.lineno}, __preview__.begin(), ...)", node
        )

    def _visit_statement(self, node: Any) -> Any:
        blocks = {
            name: block
            for name in ("body", "orelse", "finalbody")
            if isinstance(block := getattr(node, name, None), list) and block
        }
        selected = {name: self._take_selected(block) for name, block in blocks.items()}
        is_around = isinstance(node, _FUNCTIONS) and _begin(node) < self._begin and self.holds_selection(node)
        self._functions_around += is_around
        self.generic_visit(node)
        for name, block in blocks.items():
            setattr(node, name, self._marked(block, selected[name], node))
        self._functions_around -= is_around
        if is_around and not any(self._is_inner_holder(each) for each in ast.walk(node) if each is not node):
            entry = _written("__preview__.has_entered_function = True", node.body[0])
            node.body.insert(1 if _is_text(node.body[0]) else 0, entry)
        if is_around and any(_GRAPH_COMPILER.search(ast.unparse(each)) for each in node.decorator_list):
            self._steer_tests(node)
        if self._is_imported_again and hasattr(node, "decorator_list"):
            node.decorator_list = [
                each for each in node.decorator_list if "register" not in ast.unparse(each)
            ]
        return node

    def _steer_tests(self, function: ast.AST) -> None:
        for node in ast.walk(function):
            if isinstance(node, ast.If) and _end(node.test) < self._begin and self.holds_selection(node):
                wanted = not node.orelse or self._begin < _begin(node.orelse[0])
                node.test = _passed_through(f"__preview__.steer({node.lineno}, {wanted}, ...)", node.test)

    def _is_inner_holder(self, node: ast.AST) -> bool:
        return isinstance(node, _FUNCTIONS) and _begin(node) < self._begin and self.holds_selection(node)

    def _take_selected(self, block: list[ast.stmt]) -> list[ast.stmt]:
        if self._is_expression or self._is_placed:
            return []
        found = [each for each in block if self._begin <= _begin(each) < self._end]
        self._is_placed = bool(found)
        return found

    def _marked(self, block: list[ast.stmt], selected: list[ast.stmt], owner: ast.AST) -> list[ast.stmt]:
        marked: list[ast.stmt] = []
        inside: list[ast.stmt] = []
        for statement in block:
            if _is_future(statement) or (_is_text(statement) and statement is block[0] and not selected):
                marked.append(statement)
            elif statement in selected:
                inside += self._with_mark(statement, self._showing(statement, statement is selected[-1]))
            elif not _is_blank(statement):
                marked += self._with_mark(statement, self._lenient(statement, owner))
            if selected and statement is selected[-1]:
                marked.append(wrapper := _written("with __preview__: pass", selected[0]))
                wrapper.body = inside or wrapper.body
        return marked or [_written("pass", block[0])]

    def _with_mark(self, statement: ast.stmt, replacement: ast.stmt) -> list[ast.stmt]:
        first, last = (statement.lineno, _header_end(statement)) if self._is_own_file else (0, -1)
        marked = [_written(f"__preview__.mark[{first}] = {last}", statement), replacement]
        if self._functions_around and isinstance(statement, _FUNCTIONS) and self._is_inner_holder(statement):
            marked.append(_written(f"__preview__.defines({statement.name})", statement))
        return marked

    def _lenient(self, statement: ast.stmt, owner: ast.AST) -> ast.stmt:
        """A class needs the imports of all its methods, and a preview may call none of those."""
        is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
        if not is_import or not self._has_other_routes or not isinstance(owner, ast.Module):
            return statement
        names = [(alias.asname or alias.name).partition(".")[0] for alias in statement.names]  # type: ignore[attr-defined]
        if "*" in names:
            return statement
        wrapper: ast.With = _written(f"with __preview_imports__({names!r}): pass", statement)
        wrapper.body = [statement]
        return wrapper

    def _showing(self, statement: ast.stmt, is_last: bool) -> ast.stmt:
        if not isinstance(statement, ast.Expr):
            shown: ast.stmt = _Returns().visit(statement)
            return shown
        value, name = statement.value, _name_for(statement.value)
        if isinstance(value, ast.Yield) and value.value is not None and is_last:
            # Nothing may ever resume it. The `yield` stays, for the function to remain a generator.
            kept = _passed_through(f"__preview__.keep('yield', {value.lineno}, ...)", value.value)
            branch: ast.If = _written("if 1: pass\nelse: yield", statement)
            branch.body = [ast.copy_location(ast.Expr(kept), statement)]
            return branch
        call = f"__preview__.keep({name!r}, {value.lineno}, ..., {_receiver_of(value)!r})"
        statement.value = _passed_through(call, value)
        return statement
