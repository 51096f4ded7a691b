"""Finds the first line of the evaluated file that makes a NaN, by looking at what each line names."""

from __future__ import annotations

import linecache
import math
import re
import sys
import time
from collections.abc import Callable, Iterator
from types import FrameType

from .channel import Json
from .frameworks import Frameworks
from .measure import has_nan
from .tracing import tracing

# Past either, the search ends and the run goes on at full speed.
BUDGET_SECONDS = 1.0
BUDGET_LINES = 20_000
_MOST_ITEMS = 16
_DOTTED_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*(?:\.\w+)*")
_UNINITIALISED = re.compile(r"(?:empty\w*|\.Tensor|\.ndarray)\(")


def _named_values(text: str, frame: FrameType) -> Iterator[tuple[str, object]]:
    """Follows attributes through instance dictionaries alone, since a property could do anything."""
    local_values = frame.f_locals
    for dotted in dict.fromkeys(_DOTTED_NAME.findall(text)):
        name, *attributes = dotted.split(".")
        value = local_values[name] if name in local_values else frame.f_globals.get(name)
        for attribute in attributes:
            members = object.__getattribute__(value, "__dict__") if type(value).__dictoffset__ else {}
            if attribute not in members or isinstance(value, type(sys)):
                break
            name, value = f"{name}.{attribute}", members[attribute]
        yield name, value


class NanSearch:
    def __init__(self, path: str, frameworks: Frameworks, on_found: Callable[[Json], None]) -> None:
        self.seconds = 0.0
        self.gave_up = False
        self._path = path
        self._frameworks = frameworks
        self._on_found = on_found
        self._tracing = tracing(path, self)
        self._is_searching = True
        self._line_count = 0
        self._uninitialised: set[int] = set()

    def start(self) -> None:
        self._tracing.start()

    def stop(self) -> None:
        self._tracing.stop()

    def entered(self, frame: FrameType) -> None:
        """A NaN among the arguments was made on the caller's line."""
        caller = frame.f_back
        while caller is not None and caller.f_code.co_filename != self._path:
            caller = caller.f_back
        if caller is not None and frame.f_code.co_argcount:
            self._look(caller.f_lineno, lambda: [(None, value) for value in frame.f_locals.values()])

    def finished_line(self, frame: FrameType, line: int, result: object) -> None:
        text = linecache.getline(self._path, line)
        self._look(line, lambda: [*_named_values(text, frame), (None, result)])

    def _look(self, line: int, candidates: Callable[[], list[tuple[str | None, object]]]) -> None:
        self._line_count += 1
        if self.seconds > BUDGET_SECONDS or self._line_count > BUDGET_LINES:
            self.gave_up = True
            self.stop()
            return
        named = candidates()
        if _UNINITIALISED.search(linecache.getline(self._path, line)):
            self._uninitialised.update(id(value) for _, value in named[:1])
            return
        for name, value in named:
            if any(map(self._holds_nan, _with_items(value))):
                self.conclude(line, name)
                return

    def conclude(self, line: int, name: str | None) -> None:
        """There is a NaN there. It is the first, unless the search has already ended."""
        if self._is_searching and not self.gave_up:
            self._is_searching = False
            self.stop()
            self._on_found({"line": line, "name": name})

    def _holds_nan(self, value: object) -> bool:
        if type(value) is float:
            return math.isnan(value)
        if id(value) in self._uninitialised:
            return False
        began = time.perf_counter()
        try:
            tensor = self._frameworks.tensor(value)
            if tensor is None or tensor.elements is None:
                return False
            before_wait = time.perf_counter()
            tensor.elements.wait()
            began += time.perf_counter() - before_wait  # That time is the line's own.
            return has_nan(tensor.elements)
        except Exception:  # Looking must not change what the program does.
            return False
        finally:
            self.seconds += time.perf_counter() - began


def _with_items(value: object) -> list[object]:
    items = value.values() if type(value) is dict else value if type(value) in (list, tuple) else ()
    return [value, *(item for item, _ in zip(items, range(_MOST_ITEMS)))]  # type: ignore[call-overload]
