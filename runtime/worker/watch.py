"""The warden's view of one evaluation: it gathers the answer and ends a run that passes a limit."""

from __future__ import annotations

import os
import re
import select
import signal
import time
from contextlib import suppress

from . import system
from .channel import Channel, Json
from .nursery import Nursery
from .runner import STACK_SIGNAL
from .words import byte_count

TICK_SECONDS = 0.02
WARM_UP_SECONDS = 180
STACK_WAIT_SECONDS = 1


def _death(status: int) -> str:
    if status >= 0:
        return f"Python exited with status {status} before the selection finished."
    names = {each.value: each.name for each in signal.Signals}
    cause = ", which is how the system ends a process when memory runs out" * (-status == signal.SIGKILL)
    return f"Python was ended by {names.get(-status, f'signal {-status}')}{cause}."


class Watch:
    def __init__(self, request: Json, supervisor: Channel, nursery: Nursery) -> None:
        self.recipe: Json | None = None
        self._request = request
        self._supervisor = supervisor
        self._nursery = nursery
        self._spare = nursery.spare()
        self._answer: Json = {"warm": nursery.is_warm, "notes": []}
        self._values: dict[str, Json] = {}
        self._exit_status: int | None = None
        self._is_stale = False

    def follow(self) -> Json | None:
        """The answer, or None when the run has to be made again with nothing imported ahead."""
        process = self._await_runner()
        if process is None:
            return self._answer if "status" in self._answer else None
        self._run(process)
        if self._answer.get("status") == "ok" and system.descendants(process):
            self._answer["notes"].append("Processes that the code left running were ended.")
        spare = self._spare
        self._answer.update(stdout=spare.stdout.text(), stderr=spare.stderr.text())
        self._answer["output_omitted"] = spare.stdout.omitted + spare.stderr.omitted
        # NumPy code runs before a missing device is certain. Its values would pass for that device's.
        if self._answer.get("status") != "unavailable":
            self._answer["values"] = list(self._values.values())
        self._nursery.discard_spare()
        return None if self._is_stale else self._answer

    def _await_runner(self) -> int | None:
        deadline = time.monotonic() + WARM_UP_SECONDS
        self._listen(0)
        while self._spare.process is None and self._goes_on() and time.monotonic() < deadline:
            self._listen(TICK_SECONDS)
        if "status" in self._answer:
            return None
        if self._spare.process is not None and self._exit_status is None:
            return self._spare.process
        if self._spare.process is None:
            if not self._nursery.is_warm:
                self._end("unavailable", f"Python could not start a run: {self._spare.stderr.text().strip()}")
                self._nursery.forget()
            self._nursery.stop_learning()  # Importing ahead would fail again.
        return None

    def _run(self, process: int) -> None:
        limits = self._request["limits"]
        memory = limits["memory_bytes"] or system.available_memory() // 2
        for capture in (self._spare.stdout, self._spare.stderr):
            capture.text()
            capture.restart(limits["output_bytes"])
        self._supervisor.send({"running": True})
        self._tell_runner(self._request)
        deadline = time.monotonic() + limits["seconds"]
        next_look = time.monotonic() + TICK_SECONDS
        while self._goes_on():
            if time.monotonic() >= deadline:
                self._stop(process, "timeout", f"Stopped at the time limit of {limits['seconds']:g} s.")
                return
            if time.monotonic() >= next_look:
                if system.holds_more_memory_than(memory, process):
                    self._stop(
                        process, "out-of-memory", f"Stopped at the memory limit of {byte_count(memory)}."
                    )
                    return
                next_look = time.monotonic() + TICK_SECONDS
            self._listen(TICK_SECONDS)
        if "status" not in self._answer and self._exit_status is not None:
            self._fail("crashed", _death(self._exit_status))

    def _goes_on(self) -> bool:
        return "status" not in self._answer and self._exit_status is None and not self._is_stale

    def _listen(self, seconds: float) -> None:
        sources = [self._supervisor, self._spare.channel, *self._spare.captures]
        for source in select.select([each for each in sources if not each.ended], [], [], seconds)[0]:  # type: ignore[attr-defined, type-var]
            source.read()  # type: ignore[attr-defined]
        if self._supervisor.ended:
            raise EOFError
        while self._supervisor.inbox:
            message = self._supervisor.inbox.popleft()
            if "cancel" in message:
                self._end("cancelled", "The evaluation was cancelled.")
            elif "reply" in message:
                self._tell_runner(message)
        while self._spare.channel.inbox:
            self._hear(self._spare.channel.inbox.popleft())
        if self._exit_status is None:
            self._exit_status = self._nursery.exit_status()

    def _tell_runner(self, message: Json) -> None:
        with suppress(ConnectionError):  # Its exit status follows.
            self._spare.channel.send(message)

    def _hear(self, message: Json) -> None:
        ((kind, content),) = message.items()
        if kind == "ready":
            self._spare.process = content
        elif kind == "set":
            self._answer.update(content)
        elif kind == "value":
            self._values[content["name"]] = content
        elif kind == "recipe":
            self.recipe = content
        elif kind == "ask":
            self._supervisor.send(message)
        elif kind == "stale":
            self._is_stale = True
        elif kind == "exit":
            self._exit_status = content

    def _end(self, status: str, message: str) -> None:
        self._answer.update(status=status, message=message)

    def _stop(self, process: int, status: str, message: str) -> None:
        """Asks where the run is. The dump comes from C, so it works inside a long native call too."""
        with suppress(ProcessLookupError):
            os.kill(process, STACK_SIGNAL)
        deadline = time.monotonic() + STACK_WAIT_SECONDS
        while time.monotonic() < deadline and "<tensorls>/runner.py" not in self._spare.stacks.text():
            time.sleep(0.002)
        self._fail(status, message)

    def _fail(self, status: str, message: str) -> None:
        path = self._request["path"].encode("ascii", "backslashreplace").decode()
        stacks = self._spare.stacks.text().split("Current thread")[-1]
        innermost = re.search(f'File "{re.escape(path)}", line ([0-9]+)', stacks)
        line = int(innermost[1]) if innermost else None
        self._answer["error"] = {"type": status, "message": message, "line": line, "traceback": ""}
        self._end(status, message)
