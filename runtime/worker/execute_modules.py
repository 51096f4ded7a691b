"""Runs a route's script as Python would: as `__main__`, or as a module of its package."""

from __future__ import annotations

import ast
import builtins
import importlib
import inspect
import os
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib import machinery
from types import CodeType, ModuleType
from typing import Any

from .execute_marks import Marker
from .execute_probe import place

_RELATIVE_IMPORT = re.compile(r"^\s*from\s+\.", re.MULTILINE)


class Scripts:
    def __init__(self, plan: dict[str, Any]) -> None:
        self._plan = plan
        self._failed_imports: dict[str, Exception] = {}
        builtins.__dict__["__preview_imports__"] = self._deferring_failure
        if plan["import_root"] not in sys.path:
            sys.path.append(plan["import_root"])

    def run(self, route: dict[str, Any]) -> dict[str, Any]:
        """Gives the script's globals."""
        source = self._plan["scripts"][route["script"]]
        if route["path"] != self._plan["path"]:
            return self._run_importer(route["path"], source)
        name = self._plan["module"]
        is_package = os.path.basename(route["path"]) == "__init__.py"
        package = name if is_package else name.rpartition(".")[0]
        if package and (not route["is_main"] or _RELATIVE_IMPORT.search(source)):
            self._import_package(package, os.path.dirname(route["path"]))
        earlier = sys.modules.get(name) if package else None
        module = ModuleType("__main__" if route["is_main"] else name)
        if earlier is not None and not route["is_main"]:
            vars(module).update(vars(earlier))  # Its package may still import more from it.
        module.__package__ = package or None
        return self._run_as(module, self._compiled(route["path"], source, earlier is not None))

    def cause_of(self, error: BaseException) -> BaseException:
        missing = re.match(r"name '(\w+)'", str(error)) if isinstance(error, NameError) else None
        return self._failed_imports.get(missing[1], error) if missing else error

    def place(self, path: str, line: int | None) -> str:
        return place(self._plan, path, line)

    def obstacle(self, route: dict[str, Any], lines_that_ran: Collection[int]) -> str:
        """Why a run that ended normally did not come to the selection."""
        first = self._plan["begin"][0]
        tree = ast.parse(
            self._plan["scripts"][route["script"]]
            if route["path"] == self._plan["path"]
            else self._plan["source"]
        )
        started = [
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.stmt) and node.lineno in lines_that_ran and node.lineno <= first
        ]
        around = [node for node in started if first <= (node.end_lineno or 0)]
        last = max(around, key=lambda node: (node.lineno, node.col_offset), default=None)
        after = last.lineno if last is not None else 0
        for node in started:
            if isinstance(node, (ast.Return, ast.Continue, ast.Break)) and node.lineno > after:
                return f"the `{type(node).__name__.lower()}` on line {node.lineno} came first"
        if isinstance(last, (ast.FunctionDef, ast.AsyncFunctionDef)):
            return f"no call came to this line of `{last.name}`"
        if isinstance(last, (ast.For, ast.While)):
            return f"the loop on line {after} made no pass that came to it"
        if isinstance(last, ast.If):
            return f"the condition on line {after} chose another way"
        return f"the statement on line {after} did not come to it" if last else "the program ended first"

    @contextmanager
    def _deferring_failure(self, names: list[str]) -> Iterator[None]:
        try:
            yield
        except ImportError as error:
            self._failed_imports.update(dict.fromkeys(names, error))

    def _compiled(self, path: str, source: str, is_imported_again: bool = False) -> CodeType:
        marker = Marker(self._plan, path == self._plan["path"], is_imported_again)
        tree = marker.visit(ast.parse(source, path))
        code: CodeType = compile(tree, path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        return code

    @staticmethod
    def _run_as(module: ModuleType, code: CodeType) -> dict[str, Any]:
        module.__file__ = code.co_filename
        sys.modules[module.__name__] = module
        outcome = eval(code, vars(module))
        if inspect.iscoroutine(outcome):  # A notebook may await at its top level.
            importlib.import_module("asyncio").run(outcome)
        return vars(module)

    @staticmethod
    def _import_package(package: str, folder: str) -> None:
        """If the package needs what is not installed, its modules may still do without."""
        try:
            importlib.import_module(package)
        except ImportError:
            while package and package not in sys.modules:
                sys.modules[package] = bare = ModuleType(package)
                bare.__path__ = [folder]
                package, folder = package.rpartition(".")[0], os.path.dirname(folder)

    def _run_importer(self, path: str, source: str) -> dict[str, Any]:
        plan = self._plan
        sys.modules.pop(plan["module"], None)
        finder = _OwnFile(plan["module"], plan["path"], self._compiled(plan["path"], plan["source"]))
        sys.meta_path.insert(0, finder)
        sys.path.insert(0, os.path.dirname(path))
        sys.argv = [path]
        try:
            return self._run_as(ModuleType("__main__"), self._compiled(path, source))
        finally:
            sys.meta_path.remove(finder)


class _OwnFile(machinery.SourceFileLoader):
    """Gives the instrumented code to whatever imports the file that holds the selection."""

    def __init__(self, name: str, path: str, code: CodeType) -> None:
        super().__init__(name, path)
        self._last_name = name.rpartition(".")[2]
        self._code = code

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> machinery.ModuleSpec | None:
        if name.rpartition(".")[2] != self._last_name:
            return None
        spec = machinery.PathFinder.find_spec(name, path, target)
        if (
            spec is None
            or spec.origin is None
            or os.path.realpath(spec.origin) != os.path.realpath(self.path)
        ):
            return None
        spec.loader = self
        return spec

    def get_code(self, fullname: str | None) -> CodeType:
        return self._code
