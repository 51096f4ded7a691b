"""Runs a plan: tries its routes in turn until one arrives at the selection."""

from __future__ import annotations

import builtins
import time
import traceback
from typing import Any

from .execute_inputs import Inventor
from .execute_modules import Scripts
from .execute_probe import Probe, Stop
from .host import Host

# No further inputs are tried once those that failed have taken this long.
_RETRY_SECONDS = 10.0

Json = dict[str, Any]


class NeverReached(Exception):
    pass


def execute(plan: Json, host: Host) -> None:
    _Execution(plan, host).run()


def _in_words(error: BaseException) -> str:
    text = str(error).strip().partition("\n")[0][:200]
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


class _Attempt:
    """One run of one route."""

    def __init__(self, plan: Json, route: Json, host: Host, is_variant: bool = False) -> None:
        self.route = route
        self.is_variant = is_variant
        self.inputs: list[tuple[str, object, str]] = []
        self.notes: list[str] = []
        self.probe = Probe(plan, host, self.report)
        self.probe.steers = is_variant and not route["invented"]
        self._plan = plan
        self._host = host

    def report(self) -> None:
        route, host = self.route, self._host
        for name, value, source in self.inputs:
            host.invented(name, value, source)
        if route["invented"]:
            host.sizes(route["sizes"])
        elif self.probe.caller is not None:
            host.note(f"Called from {self.probe.caller}.")
        if self.probe.steers:
            line = self.probe.diverging_test
            host.note(f"These inputs take the other arm of the test on line {line}. It was overruled.")
        written = " ".join(source for _, source in route["inputs"])
        for name in self._plan["requested"]:
            if name not in route["sizes"] and name not in dict(route["inputs"]) and name not in written:
                self.notes.append(f"No invented size or input is named {name}, so it was not used.")
        for note in self.notes:
            host.note(note)
        self.probe.show()

    @property
    def progress(self) -> tuple[bool, bool]:
        return self.probe.has_begun, self.probe.error is not None and self.probe.has_entered_function


class _Execution:
    def __init__(self, plan: Json, host: Host) -> None:
        self._plan = plan
        self._host = host
        self._scripts = Scripts(plan)
        self._failed: list[_Attempt] = []
        self._modules: dict[int, tuple[dict[str, Any], dict[int, int]]] = {}  # Globals, and lines that ran.

    def run(self) -> None:
        routes = self._plan["routes"]
        if not self._try_real([route for route in routes if not route["invented"]]):
            self._try_invented([route for route in routes if route["invented"]])

    def _try_real(self, routes: list[Json]) -> bool:
        for route in routes:
            attempt = self._attempt(route)
            if attempt.probe.diverging_test and not attempt.probe.has_begun and not attempt.probe.error:
                attempt = self._attempt(route, is_variant=True)
            if attempt.probe.is_shown:
                return True
            # A caller that cannot start, for want of data or arguments, is no reason to show nothing.
            if any(attempt.progress):
                self._give_up(attempt)
                return True
            if attempt.probe.error is not None:
                break
        return False

    def _try_invented(self, routes: list[Json]) -> None:
        deadline = None
        waiting = [(route, False) for route in routes]
        while waiting and (deadline is None or time.monotonic() < deadline):
            route, is_variant = waiting.pop(0)
            attempt = self._attempt(route, is_variant)
            if attempt.probe.is_shown:
                return
            if route["script"] not in self._modules:
                waiting = [each for each in waiting if each[0]["script"] != route["script"]]
                continue
            deadline = deadline or time.monotonic() + _RETRY_SECONDS
            if not is_variant and attempt.probe.error is not None and Inventor.has_variant(route):
                waiting.insert(0, (route, True))
        self._give_up(max(self._failed, key=lambda each: (each.progress, each.route["invented"])))

    def _attempt(self, route: Json, is_variant: bool = False) -> _Attempt:
        attempt = _Attempt(self._plan, route, self._host, is_variant)
        attempt.notes = self._reasons_for_inventing() if route["invented"] else []
        probe = attempt.probe
        builtins.__dict__["__preview__"] = probe
        try:
            if route["invented"]:
                self._call(attempt)
            else:
                self._scripts.run(route)
        except Stop:
            pass
        except BaseException as error:
            is_normal_end = isinstance(error, SystemExit) and not error.code and not probe.has_begun
            if not probe.is_over and not is_normal_end:
                probe.error = error
        probe.error = probe.error and self._scripts.cause_of(probe.error)
        probe.close()
        self._failed.append(attempt)
        return attempt

    def _call(self, attempt: _Attempt) -> None:
        route, probe = attempt.route, attempt.probe
        if route["script"] not in self._modules:
            self._modules[route["script"]] = self._scripts.run(route), dict(probe.lines)
        module, lines = self._modules[route["script"]]
        probe.lines.update(lines)
        invent = Inventor(route["framework"], self._host, attempt.is_variant, lambda: probe.inner_function)
        sizes = {name: size for name, size in route["sizes"].items() if not callable(module.get(name))}
        names = {**invent.libraries(), **module, **sizes, "invent": invent}
        invent.seed()
        for name, source in route["inputs"]:
            attempt.inputs.append((name, None, source))
            value = eval(compile(source.strip(), f"<input {name}>", "eval"), names)
            names[name] = value = invent.adopt(name, value)
            attempt.inputs[-1] = (name, value, source)
        if route["call"]:
            invent.finish(eval(compile(route["call"], "<invented call>", "eval"), names))

    def _reasons_for_inventing(self) -> list[str]:
        notes = []
        if real := next((each for each in self._failed if not each.route["invented"]), None):
            error = real.probe.error
            ending = f"stopped{self._place_of(error)} with {_in_words(error)}" if error else "never came here"
            notes.append(f"The real caller {ending}. These values come from invented inputs.")
        tried = (each.probe for each in self._failed if each.route["invented"])
        if error := next((probe.error for probe in tried if probe.has_begun and probe.error), None):
            notes.append(f"On the inputs that were tried first, the selection raised {_in_words(error)}")
        return notes

    def _place_of(self, error: BaseException) -> str:
        paths = {route["path"] for route in self._plan["routes"]}
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in paths]
        return f" at {self._scripts.place(frames[-1].filename, frames[-1].lineno)}" if frames else ""

    def _give_up(self, attempt: _Attempt) -> None:
        probe = attempt.probe
        if probe.error is None and not probe.has_begun:
            attempt = next((each for each in self._failed if each.probe.error is not None), attempt)
            probe = attempt.probe
        if attempt.route["invented"] and probe.error is not None:
            attempt.notes.append("The inputs were invented. If they are at fault, set a size or an input.")
        attempt.report()
        if probe.error is not None:
            raise probe.error
        if not probe.has_begun:
            raise NeverReached(
                f"The selection was never reached: {self._scripts.obstacle(attempt.route, probe.lines)}."
            )
