"""Lists what the catalog describes, and finds how the real framework wants each entry called."""

import ast
import functools
import importlib.util
import inspect
import re
from dataclasses import dataclass
from pathlib import Path

CATALOG = Path(__file__).resolve().parents[2] / "analysis" / "catalog"
Kind = inspect.Parameter


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: object
    default: str | None = None  # As source text.
    annotation: str = ""
    templates: tuple = ()  # In place of those that its name and type suggest.


def module_file(module):
    base = CATALOG.joinpath(*module.split("."))
    return next((path for path in (base / "__init__.py", base.with_suffix(".py")) if path.exists()), None)


def bound_names(statements, package):
    names = set()
    for node in statements:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.Assign):
            names |= {
                part.id for target in node.targets for part in ast.walk(target) if isinstance(part, ast.Name)
            }
        elif isinstance(node, ast.ImportFrom):
            source = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                names |= module_names(source) if alias.name == "*" else {alias.asname or alias.name}
    return {name for name in names if not name.startswith("_")}


@functools.cache
def module_names(module):
    path = module_file(module)
    if path is None:
        return set()
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    return bound_names(ast.parse(path.read_text()).body, package)


def public_modules(package):
    for path in sorted(CATALOG.joinpath(*package.split(".")).rglob("*.py")):
        parts = [part for part in path.relative_to(CATALOG).with_suffix("").parts if part != "__init__"]
        if not any(part.startswith("_") for part in parts):
            yield ".".join(parts)


def member_names(package, class_name):
    """A tensor has the members of its class, and may have its framework's functions as methods."""
    names = set()
    for path in (CATALOG / package).rglob("*.py"):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.ClassDef) and node.name == class_name:
                names |= bound_names(node.body, package)
    functions = module_names(package)
    return names | functions | {name + "_" for name in functions}


def real_object(dotted):
    """None if the framework has no such thing."""
    first, *rest = dotted.split(".")
    found = importlib.import_module(first)
    for count, name in enumerate(rest, 1):
        try:
            found = (
                getattr(found, name)
                if hasattr(found, name)
                else importlib.import_module(".".join([first, *rest[:count]]))
            )
        except ImportError:
            return None
    return found


def list_entries(table):
    """The dotted names that are both in the catalog and in the framework, each object once."""
    names = [
        f"{module}.{name}"
        for package in table["packages"]
        for module in public_modules(package)
        for name in module_names(module)
    ]
    if tensor_class := table.get("tensor_class"):
        package, _, class_name = tensor_class.rpartition(".")
        names += [f"{tensor_class}.{name}" for name in member_names(package, class_name)]
    entries = {}
    for name in sorted(names, key=lambda name: (name.count("."), name)):
        found = real_object(name)
        if callable(found) or inspect.isdatadescriptor(found):
            entries.setdefault((id(found), name.rpartition(".")[2]), (name, found))
    return sorted(name for name, _ in entries.values()) + [name for name in table["calls"] if name.isalpha()]


def parameters_of(arguments):
    def make(argument, kind, default=None):
        annotation = ast.unparse(argument.annotation) if argument.annotation else ""
        return Parameter(argument.arg, kind, default and ast.unparse(default), annotation)

    kinds = [Kind.POSITIONAL_ONLY] * len(arguments.posonlyargs) + [Kind.POSITIONAL_OR_KEYWORD] * len(
        arguments.args
    )
    defaults = [None] * (len(kinds) - len(arguments.defaults)) + arguments.defaults
    return [
        *map(make, arguments.posonlyargs + arguments.args, kinds, defaults),
        *([make(arguments.vararg, Kind.VAR_POSITIONAL)] if arguments.vararg else []),
        *(
            make(name, Kind.KEYWORD_ONLY, default)
            for name, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        ),
    ]


def inspected_signatures(function):
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    parameters = [
        Parameter(
            each.name,
            each.kind,
            None if each.default is Kind.empty else repr(each.default),
            "" if each.annotation is Kind.empty else inspect.formatannotation(each.annotation),
        )
        for each in found
        if each.kind is not Kind.VAR_KEYWORD
    ]
    return [] if [each.name for each in parameters if each.name != "self"] == ["args"] else [parameters]


def documented_signatures(function, name):
    pattern = rf"^[ \t]*(?:\.\. function:: )?(?:[\w.]+\.)?{name}(\([^>]*?\))(?: ->.*)?$"
    signatures = []
    for text in re.findall(pattern, function.__doc__ or "", re.MULTILINE):
        try:
            signatures.append(
                parameters_of(ast.parse(f"def f{text.replace(chr(92), '')}: pass").body[0].args)
            )
        except SyntaxError:
            continue
    return signatures


@functools.cache
def stub_signatures(stub):
    """`stub` is `package/file.pyi`, or `package/file.pyi:Class`."""
    path, _, class_name = stub.partition(":")
    root = Path(importlib.import_module(path.partition("/")[0]).__file__).parents[1]
    body = ast.parse((root / path).read_text()).body
    if class_name:
        body = next(node.body for node in body if isinstance(node, ast.ClassDef) and node.name == class_name)
    signatures = {}
    for node in body:
        if isinstance(node, ast.FunctionDef):
            signatures.setdefault(node.name, []).append(parameters_of(node.args))
    return signatures


def real_signatures(function, name, stub=None):
    """One list of parameters for each overload, without `self`. The catalog has no say in them."""
    signatures = (
        inspected_signatures(function)
        or (stub and stub_signatures(stub).get(getattr(function, "__name__", name)))
        or documented_signatures(function, name)
    )
    # An annotated `self` is the first parameter of a plain function.
    return [
        [each for each in signature if each.name != "self" or each.annotation] for signature in signatures
    ]
