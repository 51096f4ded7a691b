"""What the instrumented code calls, under the built-in name `__preview__`."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType, ModuleType, TracebackType
from typing import Any, NoReturn

from .host import Host


class Stop(BaseException):
    """Ends the run after the selection's first pass."""


class _Stopped:
    """Takes the place of `Probe.lines`, so that no statement of a handler or a `finally` block starts."""

    def __setitem__(self, first: int, last: int) -> NoReturn:
        raise Stop


def _is_abstract(value: object) -> bool:
    """Whether it belongs to a pass that only works out shapes, which one with data usually follows."""
    while type(value).__name__ in ("JVPTracer", "LinearizeTracer", "BatchTracer"):
        value = getattr(value, "val", None) if type(value).__name__ == "BatchTracer" else value.primal  # type: ignore[attr-defined]
    return type(value).__name__ in ("DynamicJaxprTracer", "JaxprTracer", "KerasTensor", "SymbolicTensor")


class Probe:
    def __init__(self, plan: dict[str, Any], host: Host, on_success: Callable[[], None]) -> None:
        self.lines: dict[int, int] = {}  # The first and last line of each statement that started.
        self.mark: dict[int, int] | _Stopped = self.lines
        self.has_entered_function = False
        self.has_begun = False
        self.is_over = False
        self.is_shown = False
        self.error: BaseException | None = None
        self.caller: str | None = None
        self.inner_function: Any = None
        self.steers = False
        self.diverging_test: int | None = None  # The line of a tensor's test that led elsewhere.
        self._plan = plan
        self._host = host
        self._on_success = on_success
        self._process = os.getpid()
        self._depth = 0  # The selection may call the function that holds it.
        self._values: dict[str, tuple[object, int]] = {}

    def begin(self, frame: FrameType | None = None) -> None:
        if self.is_over:
            raise Stop
        self._depth += 1
        if self._depth == 1:
            self.has_begun = True
            self._values = {}
            self.caller = self._caller_of(frame or sys._getframe(1))
            self._report_lines()
            self._host.selection_begins()

    def __enter__(self) -> None:
        self.begin(sys._getframe(1))

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if self.is_over:
            return
        is_normal = error is None or isinstance(error, GeneratorExit)
        self._end(sys._getframe(1), None if is_normal else error)

    def keep(self, name: str, line: int, value: Any, otherwise: str | None = None) -> Any:
        """Shows a value that no variable gets, or if it is None what `otherwise` names."""
        if self._depth == 1 and (value is not None or name == "return"):
            self._values[name] = (value, line)
        elif self._depth == 1 and otherwise is not None:
            self._read(otherwise, line, sys._getframe(1))
        return value

    def expression(self, name: str, line: int, _begun: None, value: Any) -> Any:
        self._values = {name: (value, line)}
        self._end(sys._getframe(1), None)
        return value

    def steer(self, line: int, wanted: bool, test: Any) -> Any:
        """A compiled graph holds both arms of a tensor's test, so either has values to show."""
        if not hasattr(test, "dtype") or bool(test) == wanted:
            return test
        self.diverging_test = line
        return wanted if self.steers else test

    def defines(self, function: Any) -> None:
        self.inner_function = function

    def close(self) -> None:
        self.is_over = True
        self.mark = _Stopped()

    def show(self) -> None:
        self.is_shown = True
        self._report_lines()
        for name, (value, line) in sorted(self._values.items(), key=lambda item: item[1][1]):
            self._host.show(name, value, line)

    def _end(self, frame: FrameType, error: BaseException | None) -> None:
        self._depth -= 1
        if self._depth > 0 or os.getpid() != self._process:
            return
        self._host.selection_ends()
        for name, line in self._plan["names"]:
            if error is None or self._has_passed(line):
                self._read(name, line, frame)
        if error is None and any(_is_abstract(value) for value, _ in self._values.values()):
            return
        self.error = error
        if error is None:
            self._on_success()  # Describing a value may run the user's own `__repr__`.
        self.close()
        raise Stop

    def _has_passed(self, line: int) -> bool:
        """After a failure, what the failing statement would have bound is an older value."""
        return any(first > line for first in self.lines if first <= self._plan["end"][0])

    def _read(self, name: str, line: int, frame: FrameType) -> None:
        with suppress(Exception):  # The arm that binds it may not have run.
            value = eval(f"({name})", frame.f_globals, frame.f_locals)
            if not isinstance(value, ModuleType):
                self._values[name] = (value, line)

    def _report_lines(self) -> None:
        self._host.ran(line for first, last in list(self.lines.items()) for line in range(first, last + 1))

    def _caller_of(self, frame: FrameType) -> str | None:
        paths = {route["path"] for route in self._plan["routes"]} | {self._plan["path"]}
        outer = frame.f_back
        while outer is not None and outer.f_code.co_filename not in paths:
            outer = outer.f_back
        return None if outer is None else place(self._plan, outer.f_code.co_filename, outer.f_lineno)


def place(plan: dict[str, Any], path: str, line: int | None) -> str:
    return f"line {line}" if path == plan["path"] else f"line {line} of {os.path.basename(path)}"
