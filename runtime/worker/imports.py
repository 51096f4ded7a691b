"""How a run finds the project's modules, and how the runner hears of imports."""

from __future__ import annotations

import linecache
import os
import sys
from collections.abc import Callable, Collection, Sequence
from importlib import machinery, util
from types import CodeType, ModuleType
from typing import Any

from . import STARTUP_MODULES
from .channel import Json
from .warmth import is_installed


def remember_source(path: str, text: str) -> None:
    """Tracebacks and `inspect` then see this text, not the saved one."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    linecache.cache[path] = (len(text), None, [line + "\n" for line in lines], path)


class ProjectFiles:
    """The project as the editor has it. Behind a launcher, the supervisor is asked for what is saved."""

    def __init__(
        self, request: Json, ask: Callable[[Json], Any], on_load: Callable[[str, str], None]
    ) -> None:
        self.roots: list[str] = list(dict.fromkeys(request["import_roots"]))
        self.on_load = on_load
        self._unsaved: dict[str, str] = {**request["unsaved"], request["path"]: request["text"]}
        self._ask = ask if request["remote"] else None
        self._remote_listings: dict[str, list[str]] = {}

    def holds(self, folder: str) -> bool:
        return not is_installed(folder) and any((folder + "/").startswith(root + "/") for root in self.roots)

    def names_in(self, folder: str) -> set[str]:
        unsaved = {os.path.basename(path) for path in self._unsaved if os.path.dirname(path) == folder}
        if self._ask is None:
            return unsaved.union(os.listdir(folder) if os.access(folder + "/", os.R_OK) else ())
        if folder not in self._remote_listings:
            self._remote_listings[folder] = self._ask({"list": folder}) or []
        return unsaved.union(self._remote_listings[folder])

    def text(self, path: str) -> str:
        if path in self._unsaved:
            return self._unsaved[path]
        if self._ask is None:
            with open(path, "rb") as file:
                return util.decode_source(file.read())
        text: str | None = self._ask({"read": path})
        if text is None:
            raise ImportError(f"cannot read {path}")
        return text

    def install(self) -> None:
        """As in `python file.py`, a module beside the file comes before a library of the same name."""
        folders = [root for root in self.roots if not is_installed(root)]
        # A package's `types.py` is not meant to replace Python's.
        roots = [folder for folder in folders if "__init__.py" not in self.names_in(folder)]
        sys.path[:] = dict.fromkeys([*roots, *sys.path, *folders])
        sys.path_hooks.insert(0, self._finder_for)
        for folder in list(sys.path_importer_cache):
            if self.holds(folder):
                del sys.path_importer_cache[folder]
        beside = {name.removesuffix(".py") for root in roots for name in self.names_in(root)}
        for name in beside.intersection(sys.modules).difference(STARTUP_MODULES):
            if any(_ProjectFinder(root, self).source_of(name) for root in roots):
                for shadowed in [each for each in sys.modules if each.partition(".")[0] == name]:
                    del sys.modules[shadowed]

    def _finder_for(self, folder: str) -> _ProjectFinder:
        folder = os.path.abspath(folder)
        # An environment may lie inside the project, and an archive on the path is no folder.
        is_python_itself = folder.startswith(os.path.dirname(os.__file__))
        if not self.holds(folder) or is_python_itself or os.path.isfile(folder):
            raise ImportError
        return _ProjectFinder(folder, self)


class _ProjectLoader(machinery.SourceFileLoader):
    """Never uses __pycache__, which misses an edit that keeps a file's size and its time to the second."""

    def __init__(self, name: str, path: str, files: ProjectFiles) -> None:
        super().__init__(name, path)
        self._files = files

    def get_source(self, fullname: str) -> str:
        return self._files.text(self.path)

    def get_code(self, fullname: str | None) -> CodeType:
        text = self._files.text(self.path)
        remember_source(self.path, text)
        self._files.on_load(self.path, text)
        return compile(text, self.path, "exec", dont_inherit=True)


class _ProjectFinder(machinery.FileFinder):
    def __init__(self, folder: str, files: ProjectFiles) -> None:
        super().__init__(folder, (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES))
        self._files = files

    def source_of(self, name: str) -> str | None:
        names = self._files.names_in(self.path)
        if name in names and "__init__.py" in self._files.names_in(f"{self.path}/{name}"):
            return f"{self.path}/{name}/__init__.py"
        return f"{self.path}/{name}.py" if f"{name}.py" in names else None

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> machinery.ModuleSpec | None:
        name = fullname.rpartition(".")[2]
        if path := self.source_of(name):
            return util.spec_from_file_location(
                fullname, path, loader=_ProjectLoader(fullname, path, self._files)
            )
        spec = super().find_spec(fullname, target)
        folder = f"{self.path}/{name}"
        if spec is None and name in self._files.names_in(self.path) and self._files.names_in(folder):
            spec = machinery.ModuleSpec(fullname, None)
            spec.submodule_search_locations = [folder]
        return spec


class ImportListener:
    """Hears of each import as it starts, and of some when they have finished."""

    def __init__(
        self, on_start: Callable[[str], None], awaited: Collection[str], on_finish: Callable[[str], None]
    ) -> None:
        self._on_start = on_start
        self._awaited = awaited
        self._on_finish = on_finish

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> machinery.ModuleSpec | None:
        self._on_start(name)
        if name not in self._awaited:
            return None
        specs = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, specs), None)
        if spec is not None and type(spec.loader) is machinery.SourceFileLoader:
            execute = spec.loader.exec_module

            def execute_and_tell(module: ModuleType) -> None:
                execute(module)
                self._on_finish(name)

            spec.loader.exec_module = execute_and_tell  # type: ignore[method-assign]
        return spec
