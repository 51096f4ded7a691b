"""Importing libraries ahead of a run, without changing what the run does.

A run records its imports of installed modules, in order with its writes to the environment variables that
libraries read when imported. The nursery replays that. A later run that would have set things up otherwise
is stale, and is made again from nothing.
"""

from __future__ import annotations

import gc
import importlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

Step = list[Any]  # ["import", module] or ["set", variable, value]

_READ_BY_LIBRARIES = tuple(
    "CUBLAS CUDA CUDNN FLAGS_ HF_ HIP_ JAX KERAS KMP_ MKL_ NPY_ NVIDIA OMP_ OPENBLAS PYTORCH TF_ TORCH "
    "TRANSFORMERS XLA".split()
)


def is_installed(path: str) -> bool:
    return "/site-packages/" in path + "/" or "/dist-packages/" in path + "/"


def module_file(module: object) -> str:
    """Lazy modules run code when asked for an attribute."""
    with suppress(AttributeError):
        path = object.__getattribute__(module, "__dict__").get("__file__")
        return path if isinstance(path, str) else ""
    return ""


def _stamp(path: str) -> int | None:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return None


def _is_library_writing(frame: FrameType) -> bool:
    """A library sets its own variables again whenever it needs to. dotenv sets the user's."""
    plumbing = (__name__, "os", "collections.abc", "_collections_abc")
    while frame.f_back is not None and frame.f_globals.get("__name__") in plumbing:
        frame = frame.f_back
    return is_installed(frame.f_code.co_filename) and frame.f_globals.get("__package__") != "dotenv"


def _assign(variable: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(variable, None)
    else:
        os.environ[variable] = value


class Warmth:
    """What the nursery has done ahead."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._environment = dict(os.environ)
        self._stamps: dict[str, int | None] = {}

    @property
    def writes(self) -> list[Step]:
        return [step for step in self.steps if step[0] == "set"]

    def replay(self, steps: list[Step]) -> None:
        if not steps:
            return
        self.steps += steps
        gc.disable()
        for kind, name, *value in steps:
            if kind == "set":
                _assign(name, *value)
            elif name not in sys.modules:
                with suppress(Exception):  # The run meets the same error, and reports it.
                    importlib.import_module(name)
        # A collection in a runner would copy every page that holds these objects.
        gc.freeze()
        gc.enable()
        for path in map(module_file, list(sys.modules.values())):
            if path and path not in self._stamps:
                self._stamps[path] = _stamp(path)

    def files_have_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def undo_writes(self) -> None:
        for _, variable, _ in self.writes:
            _assign(variable, self._environment.get(variable))


class Recorder:
    """What one run does that could be done ahead."""

    def __init__(self, warmth: Warmth, on_stale: Callable[[], None]) -> None:
        self._warmth = warmth
        self._on_stale = on_stale
        self._steps: list[Step] = []
        put = os.putenv

        def put_and_record(variable: Any, value: Any) -> None:
            self._wrote(os.fsdecode(variable), os.fsdecode(value))
            put(variable, value)

        os.putenv = put_and_record

    def imports(self, name: str) -> None:
        self._steps.append(["import", name])

    def _wrote(self, variable: str, value: str) -> None:
        if not variable.startswith(_READ_BY_LIBRARIES) or _is_library_writing(sys._getframe()):
            return
        step = ["set", variable, value]
        if self._warmth.steps and step not in self._warmth.writes:
            self._on_stale()
        self._steps.append(step)

    def finish(self) -> list[Step]:
        """The steps to add."""
        if any(step not in self._steps for step in self._warmth.writes):
            self._on_stale()
        imports = {
            name
            for kind, name, *_ in self._steps
            if kind == "import" and is_installed(module_file(sys.modules.get(name)))
        }
        keeps_writes = bool(imports) and not self._warmth.steps
        return [step for step in self._steps if (keeps_writes if step[0] == "set" else step[1] in imports)]
