"""Follows the lines of one file, and slows other code as little as this version of Python allows."""

from __future__ import annotations

import sys
from types import CodeType, FrameType
from typing import Any, Protocol

_TOOL = 4  # One that Python assigns to no debugger or profiler.


class Follower(Protocol):
    def entered(self, frame: FrameType) -> None: ...

    def finished_line(self, frame: FrameType, line: int, result: object) -> None: ...


class Tracing:
    """Every call of any function costs a little."""

    def __init__(self, path: str, follower: Follower) -> None:
        self._path = path
        self._follower = follower
        self._is_on = False
        self._lines: dict[int, int] = {}  # What each frame, by its id, is running.

    def start(self) -> None:
        self._is_on = True
        sys.settrace(self._on_call)

    def stop(self) -> None:
        self._is_on = False
        sys.settrace(None)

    def _enter(self, frame: FrameType) -> None:
        self._lines.pop(id(frame), None)
        if self._is_on:
            self._follower.entered(frame)

    def _advance(self, frame: FrameType, result: object = None) -> None:
        finished, self._lines[id(frame)] = self._lines.get(id(frame)), frame.f_lineno
        if finished is not None and self._is_on:
            self._follower.finished_line(frame, finished, result)

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        if frame.f_code.co_filename != self._path:
            return None
        self._enter(frame)
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, result: object) -> Any:
        if event != "exception":
            self._advance(frame, result)
        return self._on_event


class Monitoring(Tracing):
    """From Python 3.12 on, other files' functions cost nothing after their first call."""

    _api: Any = getattr(sys, "monitoring", None)

    def start(self) -> None:
        self._is_on = True
        api, events = self._api, self._api.events
        api.use_tool_id(_TOOL, "tensorls")
        api.register_callback(_TOOL, events.PY_START, self._on_start)
        api.register_callback(_TOOL, events.LINE, lambda *_: self._on_step(None))
        for event in (events.PY_RETURN, events.PY_YIELD):
            api.register_callback(_TOOL, event, lambda _code, _offset, result: self._on_step(result))
        api.set_events(_TOOL, events.PY_START)

    def stop(self) -> None:
        self._is_on = False

    def _on_start(self, code: CodeType, _offset: int) -> Any:
        if code.co_filename != self._path or not self._is_on:
            return self._api.DISABLE
        events = self._api.events
        self._api.set_local_events(_TOOL, code, events.LINE | events.PY_RETURN | events.PY_YIELD)
        self._enter(sys._getframe(1))
        return None

    def _on_step(self, result: object) -> Any:
        self._advance(sys._getframe(2), result)
        return None if self._is_on else self._api.DISABLE


def tracing(path: str, follower: Follower) -> Tracing:
    return (Monitoring if hasattr(sys, "monitoring") else Tracing)(path, follower)
