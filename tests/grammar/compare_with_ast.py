"""Compares lowered syntax trees, ranges included, with Python's own `ast`.

usage: compare_with_ast.py DUMP_SYNTAX [--every N] [FILE_OR_FOLDER ...]

Without paths it reads this Python's standard library. Files that this Python rejects have no tree to compare;
they are counted, and listed when the parser accepts them.
"""

import argparse
import ast
import collections
import io
import itertools
import re
import struct
import subprocess
import sys
import sysconfig
import tokenize
import unicodedata
import urllib.parse
import warnings
from pathlib import Path

MAX_STRING_BYTES = 4096
OPERATORS = {
    "Sub": "Subtract", "Mult": "Multiply", "MatMult": "MatrixMultiply", "Div": "Divide",
    "FloorDiv": "FloorDivide", "Mod": "Modulo", "Pow": "Power", "LShift": "LeftShift", "RShift": "RightShift",
    "Eq": "Equal", "NotEq": "NotEqual", "Lt": "Less", "LtE": "LessEqual", "Gt": "Greater",
    "GtE": "GreaterEqual", "USub": "Negate", "UAdd": "Plus",
}  # fmt: skip
# Nodes that differ only in their name and in the order of their fields.
PLAIN = {
    "Assign": "Assign value targets", "AnnAssign": "AnnotatedAssign target annotation value",
    "TypeAlias": "TypeAlias name value", "Delete": "Delete targets", "Pass": "Pass", "Break": "Break",
    "Continue": "Continue", "Return": "Return value", "Raise": "Raise exc cause", "Assert": "Assert test msg",
    "Import": "Import names", "Match": "Match subject cases", "Tuple": "Tuple elts", "List": "List elts",
    "Set": "Set elts", "Starred": "Starred value", "Subscript": "Subscript value slice",
    "Slice": "Slice lower upper step", "IfExp": "Conditional test body orelse",
    "NamedExpr": "NamedExpression target value", "ListComp": "ListComprehension elt generators",
    "SetComp": "SetComprehension elt generators", "GeneratorExp": "GeneratorExpression elt generators",
    "Await": "Await value", "withitem": "WithItem context_expr optional_vars", "MatchValue": "MatchValue value",
    "MatchOr": "MatchOr patterns", "MatchSequence": "MatchSequence patterns",
}  # fmt: skip
WITH_OPERATOR = {
    "AugAssign": "AugmentedAssign target value", "UnaryOp": "Unary operand", "BinOp": "Binary left right",
    "BoolOp": "Logical values",
}  # fmt: skip


def quote(text):
    return ":" + urllib.parse.quote(text, safe="*") if text else ""


def operator(op):
    name = type(op).__name__
    return ":" + OPERATORS.get(name, name)


def async_flag(node):
    return "+async" if type(node).__name__.startswith("Async") or getattr(node, "is_async", 0) else ""


class Printer:
    """Writes an `ast` as print_tree.cpp does, without the ranges that Python does not give."""

    def __init__(self, source):
        self.source = source.encode()
        self.line_starts = [0, *itertools.accumulate(map(len, self.source.splitlines(keepends=True)))]
        self.class_name = ""
        self.saw_yield = False
        self.format_depth = 0

    def span(self, node):
        starts = self.line_starts
        return starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset

    def make(self, head, node, *children):
        # Before 3.12, the positions inside an f-string are unreliable.
        if hasattr(node, "lineno") and (self.format_depth == 0 or sys.version_info >= (3, 12)):
            head += "@{}-{}".format(*self.span(node))
        return f"{head}({' '.join(children)})" if children else head

    def show(self, node):
        if node is None:
            return "-"
        name = type(node).__name__
        if name not in PLAIN and name not in WITH_OPERATOR:
            return getattr(self, "show_" + name.removeprefix("Async").lower())(node)
        kind, *fields = (PLAIN.get(name) or WITH_OPERATOR[name]).split()
        values = [getattr(node, field) for field in fields]
        children = [self.show(child) for v in values for child in (v if isinstance(v, list) else [v])]
        head = kind + (operator(node.op) if name in WITH_OPERATOR else "")
        return self.make(head, None if name == "MatchValue" else node, *children)

    def group(self, nodes, kind="Group"):
        return self.make(kind, None, *map(self.show, nodes))

    def block(self, nodes):
        return self.group(nodes, "Block") if nodes else "-"

    def mangle(self, name):
        owner = self.class_name.lstrip("_")
        return quote(
            f"_{owner}{name}" if owner and name.startswith("__") and not name.endswith("__") else name
        )

    def name(self, name):
        return "-" if name is None else "Identifier" + self.mangle(name)

    def string(self, value, node):
        kind = "Bytes" if isinstance(value, bytes) else "String"
        try:
            data = value if isinstance(value, bytes) else value.encode()
        except UnicodeEncodeError:
            return self.make(kind + "+overflow", node)
        return self.make(kind + ("+overflow" if len(data) > MAX_STRING_BYTES else quote(data)), node)

    def constant(self, value, node):
        if value is ... or value is None or isinstance(value, bool):
            return self.make(str(value), node)
        if isinstance(value, int):
            return self.make(f"Integer:{value}" if value < 2**63 else "Integer:0+overflow", node)
        if isinstance(value, (float, complex)):
            kind, real = ("Float", value) if isinstance(value, float) else ("Imaginary", value.imag)
            return self.make(f"{kind}:{struct.unpack('Q', struct.pack('d', real))[0]}", node)
        return self.string(value, node)

    def show_constant(self, node):
        return self.constant(node.value, node)

    def show_module(self, node):
        return self.group(node.body, "Block")

    def show_expr(self, node):
        if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            return self.make("Docstring", node)
        return self.make("ExpressionStatement", node, self.show(node.value))

    def show_global(self, node):
        return self.make(type(node).__name__, node, *map(self.name, node.names))

    show_nonlocal = show_global

    def show_importfrom(self, node):
        return self.make(f"ImportFrom{quote(node.module)}:{node.level}", node, *map(self.show, node.names))

    def show_alias(self, node):
        return self.make("Alias" + quote(node.name), node, self.name(node.asname))

    def show_if(self, node):
        return self.make(
            type(node).__name__, node, self.show(node.test), *map(self.block, (node.body, node.orelse))
        )

    show_while = show_if

    def show_for(self, node):
        header = map(self.show, (node.target, node.iter))
        return self.make(
            "For" + async_flag(node), node, *header, self.block(node.body), self.block(node.orelse)
        )

    def show_with(self, node):
        return self.make("With" + async_flag(node), node, self.group(node.items), self.block(node.body))

    def show_try(self, node):
        head = "Handler" if isinstance(node, ast.Try) else "Handler+star"
        handlers = [
            self.make(head, h, self.show(h.type), self.name(h.name), self.block(h.body))
            for h in node.handlers
        ]
        rest = map(self.block, (node.orelse, node.finalbody))
        return self.make("Try", node, self.block(node.body), self.make("Group", None, *handlers), *rest)

    show_trystar = show_try

    def parameters(self, args):
        positional = [(a, "PositionalOnly") for a in args.posonlyargs] + [(a, "Ordinary") for a in args.args]
        defaults = [None] * (len(positional) - len(args.defaults)) + args.defaults
        listed = [(arg, kind, default) for (arg, kind), default in zip(positional, defaults, strict=True)]
        listed.append((args.vararg, "Variadic", None))
        listed += [(a, "KeywordOnly", d) for a, d in zip(args.kwonlyargs, args.kw_defaults, strict=True)]
        listed.append((args.kwarg, "Keywords", None))
        shown = [
            f"Parameter{self.mangle(arg.arg)}:{kind}({self.show(arg.annotation)} {self.show(default)})"
            for arg, kind, default in listed
            if arg
        ]
        return self.make("Group", None, *shown)

    def function_body(self, show, body):
        outer, self.saw_yield = self.saw_yield, False
        shown = show(body)
        flag, self.saw_yield = "+generator" if self.saw_yield else "", outer
        return shown, flag

    def show_functiondef(self, node):
        header = self.group(node.decorator_list), self.parameters(node.args), self.show(node.returns)
        body, flag = self.function_body(self.block, node.body)
        head = "FunctionDef" + quote(node.name) + async_flag(node) + flag
        return self.make(head, node, self.name(node.name), *header, body)

    def show_lambda(self, node):
        body, flag = self.function_body(self.show, node.body)
        return self.make("Lambda" + flag, node, self.parameters(node.args), body)

    def show_classdef(self, node):
        bases = sorted(node.bases + node.keywords, key=self.span)
        header = self.name(node.name), self.group(node.decorator_list), self.group(bases)
        outer, self.class_name = self.class_name, node.name
        body = self.block(node.body)
        self.class_name = outer
        return self.make("ClassDef" + quote(node.name), node, *header, body)

    def show_name(self, node):
        return self.make(self.name(node.id), node)

    def show_attribute(self, node):
        return self.make("Attribute" + self.mangle(node.attr), node, self.show(node.value))

    def show_call(self, node):
        arguments = sorted(node.args + node.keywords, key=self.span)
        return self.make("Call", node, self.show(node.func), *map(self.show, arguments))

    def show_keyword(self, node):
        if node.arg is None:
            return self.group([node.value], "DoubleStarred")
        return self.make("Keyword" + quote(node.arg), node, self.show(node.value))

    def show_compare(self, node):
        pairs = zip(node.ops, node.comparators, strict=True)
        rest = [self.group([right], "Comparator" + operator(op)) for op, right in pairs]
        return self.make("Compare", node, self.show(node.left), *rest)

    def pairs(self, keys, values):
        pairs = zip(keys, values, strict=True)
        return [self.group([k, v], "Pair") if k else self.group([v], "DoubleStarred") for k, v in pairs]

    def show_dict(self, node):
        return self.make("Dict", node, *self.pairs(node.keys, node.values))

    def show_dictcomp(self, node):
        pair = self.group([node.key, node.value], "Pair")
        return self.make("DictComprehension", node, pair, *map(self.show, node.generators))

    def show_comprehension(self, node):
        return self.group([node.target, node.iter, *node.ifs], "Clause" + async_flag(node))

    def show_yield(self, node):
        self.saw_yield = True
        return self.make(type(node).__name__, node, self.show(node.value))

    show_yieldfrom = show_yield

    def format_parts(self, node):
        self.format_depth += 1
        parts = []
        for is_text, run in itertools.groupby(node.values, lambda value: isinstance(value, ast.Constant)):
            if not is_text:
                parts += map(self.interpolation, run)
            elif text := "".join(value.value for value in run):
                parts.append(self.string(text, None))
        self.format_depth -= 1
        return parts

    def interpolation(self, node):
        spec = (
            self.make("FormattedString", None, *self.format_parts(node.format_spec))
            if node.format_spec
            else "-"
        )
        return f"Interpolation:{max(node.conversion, 0)}({self.show(node.value)} {spec})"

    def show_joinedstr(self, node):
        head = "FormattedString" if isinstance(node, ast.JoinedStr) else "FormattedString+template"
        return self.make(head, node, *self.format_parts(node))

    show_templatestr = show_joinedstr

    def show_match_case(self, node):
        return self.make("Case", None, self.show(node.pattern), self.show(node.guard), self.block(node.body))

    def show_matchsingleton(self, node):
        return f"MatchValue({self.constant(node.value, node)})"

    def show_matchas(self, node):
        return self.make("MatchAs", node, self.show(node.pattern), self.name(node.name))

    def show_matchstar(self, node):
        return self.make("MatchStar", node, self.name(node.name))

    def show_matchmapping(self, node):
        rest = [f"DoubleStarred({self.name(node.rest)})"] if node.rest else []
        return self.make("MatchMapping", node, *self.pairs(node.keys, node.patterns), *rest)

    def show_matchclass(self, node):
        named = zip(node.kwd_attrs, node.kwd_patterns, strict=True)
        keywords = [self.group([pattern], "Keyword" + quote(name)) for name, pattern in named]
        return self.make("MatchClass", node, *map(self.show, [node.cls, *node.patterns]), *keywords)


def differences(expected, actual):
    """Where Python's text has no range, any range is accepted."""
    rows = [re.findall(r"[^ ()]+|[()]", text) for text in (expected, actual)]
    for index, (wanted, found) in enumerate(itertools.zip_longest(*rows, fillvalue="")):
        if wanted != found and wanted != found.partition("@")[0]:
            yield wanted, found, "\n".join(" ".join(row[max(index - 4, 0) : index + 4]) for row in rows)


def needs_unicode_tables(wanted, found, source):
    """Two known gaps: a string with a named character has no known value, and names are not normalised."""
    if wanted.startswith("String"):
        return found.startswith("String+overflow") and "\\N{" in source
    normal = unicodedata.normalize("NFKC", urllib.parse.unquote(found))
    return urllib.parse.unquote(wanted) in (normal, normal.partition("@")[0])


def compare(path, dumper):
    """The outcome's name, and details worth printing."""
    dumper.stdin.write(f"{path}\n")
    dumper.stdin.flush()
    actual = dumper.stdout.readline().rstrip("\n")
    if not actual:
        sys.exit(f"{path}: the parser crashed")
    data = path.read_bytes()
    try:
        tree = ast.parse(data)
        source = data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0])
    except (SyntaxError, ValueError) as error:
        return ("rejected by both", "") if actual.startswith("!") else ("rejected only by Python", str(error))
    if actual.startswith("!"):
        return "false error", actual
    outcome = "equal"
    for wanted, found, context in differences(Printer(source).show(tree), actual):
        if not needs_unicode_tables(wanted, found, source):
            return "different", context
        outcome = "equal but for Unicode tables"
    return outcome, ""


def python_files(roots):
    for root in roots:
        yield from sorted(root.rglob("*.py")) if root.is_dir() else [root]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump_syntax")
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--every", type=int, default=1, help="read only every Nth file")
    arguments = parser.parse_intermixed_args()
    files = list(python_files(arguments.paths))
    if not arguments.paths:
        library = Path(sysconfig.get_path("stdlib"))
        files = [path for path in python_files([library]) if "site-packages" not in path.parts]
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(10_000)

    counts = collections.Counter()
    pipe = subprocess.PIPE
    with subprocess.Popen([arguments.dump_syntax], stdin=pipe, stdout=pipe, encoding="utf-8") as dumper:
        for path in files[:: arguments.every]:
            outcome, details = compare(path, dumper)
            counts[outcome] += 1
            if details:
                print(f"{path}: {outcome}\n{details}")
    print(dict(counts))
    return 0 if counts["equal"] and not counts["false error"] and not counts["different"] else 1


if __name__ == "__main__":
    sys.exit(main())
