"""The third process. It runs one evaluation, and reports as it goes so that a crash loses little."""

from __future__ import annotations

import faulthandler
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NoReturn

from . import system
from .channel import Channel, Json
from .describe import Describer
from .execute import execute
from .failures import failure
from .first_nan import NanSearch
from .frameworks import KINDS, Frameworks
from .imports import ImportListener, ProjectFiles, remember_source
from .warmth import Recorder, Warmth

STACK_SIGNAL = signal.SIGXCPU  # Programs on clusters take SIGUSR1 and SIGUSR2 for themselves.


def run(channel: Channel, stacks: int, warmth: Warmth, device: str, start: dict[str, str]) -> NoReturn:
    faulthandler.enable(stacks)
    faulthandler.register(STACK_SIGNAL, stacks, all_threads=False)
    frameworks = Frameworks(device)
    frameworks.start(start)
    warmth.undo_writes()
    random.seed(0)
    channel.send({"ready": os.getpid()})
    Evaluation(channel, channel.receive(), warmth, frameworks).run()


def _line_ranges(lines: Iterable[int]) -> list[Json]:
    ranges: list[Json] = []
    for line in sorted(set(lines)):
        if ranges and ranges[-1]["end_line"] == line - 1:
            ranges[-1]["end_line"] = line
        else:
            ranges.append({"line": line, "end_line": line})
    return ranges


class Evaluation:
    """The Host of host.py."""

    def __init__(self, channel: Channel, request: Json, warmth: Warmth, frameworks: Frameworks) -> None:
        self._channel = channel
        self._request = request
        self._warmth = warmth
        self._frameworks = frameworks
        self._process = os.getpid()
        self._sending = threading.RLock()
        self._recorder = Recorder(warmth, self._end_stale)
        self._describer = Describer(frameworks, request["slices"])
        self._search = NanSearch(request["path"], frameworks, lambda found: self._set(first_nan=found))
        self._notes: list[str] = []
        self._invented: list[Json] = []
        self._imported: list[str] = []
        self._began: float | None = None
        self._describing_seconds = 0.0
        self._peak_is_known = False

    def run(self) -> NoReturn:
        self._prepare()
        outcome: Json = {"status": "ok"}
        try:
            self._search.start()
            execute(self._request["plan"], self)
            self._search.stop()
            self.selection_ends()
        except BaseException as error:
            self._search.stop()
            outcome = failure(error, self._request["path"])
            with suppress(Exception):  # A device that faulted does so again.
                self.selection_ends()
        if os.getpid() != self._process:
            os._exit(0)  # The code forked, and this is its child.
        self._require_device(is_final=outcome["status"] == "ok")
        if self._search.gave_up and self._describer.saw_nan:
            self.note("The run was too long to find the line that made the first NaN.")
        device = self._frameworks.device_used(self._describer.devices)
        self._send({"recipe": {"steps": self._recorder.finish(), "start": self._frameworks.to_start(device)}})
        self._end({**outcome, "device": device})

    def _prepare(self) -> None:
        request = self._request
        if self._warmth.files_have_changed():
            self._end_stale()
        with suppress(OSError):  # Another machine may have no such folder.
            os.chdir(request["working_folder"])
        sys.argv = [request["path"]]
        remember_source(request["path"], request["text"])
        self._read(request["text"])
        ProjectFiles(request, self._ask, self._loaded).install()
        sys.meta_path.insert(0, ImportListener(self._recorder.imports, KINDS, self._adopt))

    def _read(self, text: str) -> None:
        if not self._frameworks.accept_source(text):
            self._end_stale()
        self._require_device()

    def _loaded(self, path: str, text: str) -> None:
        self._imported.append(path)
        self._set(imported=self._imported)
        self._read(text)

    def _adopt(self, name: str) -> None:
        self._frameworks.adopt(name)
        self._require_device()

    def _require_device(self, is_final: bool = False) -> None:
        if problem := self._frameworks.device_problem(is_final):
            self._end({"status": "unavailable", "message": problem})

    def _send(self, message: Json) -> None:
        if os.getpid() == self._process:
            with self._sending:
                self._channel.send(message)

    def _set(self, **keys: object) -> None:
        self._send({"set": keys})

    def _ask(self, question: Json) -> Any:
        with self._sending:
            self._channel.send({"ask": question})
            return self._channel.receive()["reply"]

    def _end(self, outcome: Json) -> NoReturn:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            with suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        system.flush_c_streams()
        self._set(**outcome)
        self._await_death()

    def _end_stale(self) -> NoReturn:
        self._send({"stale": True})
        self._await_death()

    def _await_death(self) -> NoReturn:
        """The warden first looks at what this process has started."""
        with suppress(BaseException):
            self._channel.receive()
        os._exit(0)

    @property
    def device(self) -> str:
        return self._frameworks.claim_device()

    def place(self, value: Any) -> Any:
        return self._frameworks.place(value)

    def _clock(self) -> float:
        self._frameworks.wait()
        return time.perf_counter() - self._search.seconds - self._describing_seconds

    def selection_begins(self) -> None:
        self._began = self._clock()
        self._peak_is_known = False

    def selection_ends(self) -> None:
        began, self._began = self._began, None
        if began is not None:
            self._set(elapsed=max(0.0, self._clock() - began))
            self._note_peak()

    def _note_peak(self) -> None:
        """Describing a value takes memory too, so the peak is read before the first."""
        if not self._peak_is_known:
            self._set(peak_gpu_bytes=self._frameworks.peak_gpu_bytes())
        self._peak_is_known = True

    def show(self, name: str, value: object, line: int) -> None:
        with suppress(Exception):  # The device's fault is reported where it was first raised.
            self._frameworks.wait()
            self._note_peak()
        began = time.perf_counter()
        self._send({"value": {**self._describer.describe(name, value), "line": line}})
        if self._describer.saw_nan:
            self._search.conclude(line, name)  # The run may have stopped before that line's end.
        self._describing_seconds += time.perf_counter() - began

    def invented(self, name: str, value: object, source: str) -> None:
        self._invented.append({**self._describer.outline(value), "name": name, "source": source})
        self._set(invented=self._invented)

    def sizes(self, sizes: Mapping[str, int]) -> None:
        self._set(sizes=dict(sizes))

    def ran(self, lines: Iterable[int]) -> None:
        self._set(ran=_line_ranges(lines))

    def note(self, text: str) -> None:
        self._notes.append(text)
        self._set(notes=self._notes)
