"""The second process. It imports the libraries that earlier runs needed, and forks a runner for each run.

It starts no framework's threads or devices, since those do not survive a fork. A runner starts them while it
waits. If an import does start them, this process is itself the runner, and another takes its place.
"""

from __future__ import annotations

import fcntl
import os
import resource
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from . import frameworks, runner, system
from .capture import Capture
from .channel import Channel, Json
from .warmth import Step, Warmth

_FIRST_PRIVATE_DESCRIPTOR = 200  # Above those that a program may write to or replace by number.


class Spare:
    """The warden's ends of one runner's connections."""

    def __init__(self) -> None:
        ours, theirs = (end.detach() for end in socket.socketpair())
        self.channel = Channel(ours, ours)
        self.stdout, self.stderr, self.stacks = self.captures = Capture(), Capture(), Capture()
        self.near_ends = [ours, *(capture.reading for capture in self.captures)]
        self.far_ends = [theirs, *(capture.writing for capture in self.captures)]
        self.process: int | None = None  # Known once it is ready.


class Nursery:
    """The warden's handle on the process."""

    def __init__(self, device: str, private: tuple[int, ...]) -> None:
        self._device = device
        self._private = private
        self._process: int | None = None
        self._orders: socket.socket | None = None
        self._spare: Spare | None = None
        self._steps: list[Step] = []
        self._steps_sent = 0
        self._start: dict[str, str] = {}
        self._path = ""
        self._learns = True

    @property
    def is_warm(self) -> bool:
        return bool(self._steps)

    def spare(self) -> Spare:
        """The runner for the next evaluation, which may not be ready yet."""
        if self._spare is None:
            self.exit_status()
            orders = self._orders or self._fork()
            self._spare = spare = Spare()
            with suppress(ConnectionError):  # Whoever waits for the spare finds out.
                try:
                    socket.send_fds(orders, [b"."], spare.far_ends)
                finally:
                    _close(spare.far_ends)
                spare.channel.send({"steps": self._steps[self._steps_sent :], "start": self._start})
            self._steps_sent = len(self._steps)
        return self._spare

    def discard_spare(self) -> None:
        spare, self._spare = self._spare, None
        if spare is None:
            return
        if spare.process == self._process:
            self._end()
        elif spare.process is not None:
            system.kill(spare.process)
        _close(spare.near_ends)

    def exit_status(self) -> int | None:
        """How the process ended, if it just has."""
        if self._process is None:
            return None
        ended, status = os.waitpid(self._process, os.WNOHANG)
        if not ended:
            return None
        self._process = None
        self._end()
        return os.waitstatus_to_exitcode(status)

    def learn(self, recipe: Json | None, path: str) -> None:
        if recipe is not None and self._learns:
            self._steps += recipe["steps"]
            self._start = recipe["start"]
            self._path = path

    def forget(self) -> None:
        self.discard_spare()
        self._end()
        self._steps, self._start = [], {}

    def stop_learning(self) -> None:
        self._learns = False

    def forget_unless_suited_to(self, path: str) -> None:
        """One file's environment variables are unlikely to be another's."""
        if path != self._path and any(step[0] == "set" for step in self._steps):
            self.forget()

    def _end(self) -> None:
        if self._process is not None:
            system.kill(self._process)
            os.waitpid(self._process, 0)
        system.end_descendants()
        if self._orders is not None:
            self._orders.close()
        self._process, self._orders, self._steps_sent = None, None, 0

    def _fork(self) -> socket.socket:
        ours, theirs = socket.socketpair()

        def live() -> None:
            _close([*self._private, ours.detach()])
            _take_orders(theirs, self._device)

        self._process, self._orders = _fork(live, ended_by=signal.SIGTERM), ours
        theirs.close()
        return ours


def _close(descriptors: list[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


def _fork(live: Callable[[], None], ended_by: signal.Signals) -> int:
    parent = os.getpid()
    child = os.fork()
    if child:
        return child
    try:
        os.setpgid(0, 0)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        system.end_with_parent(parent, ended_by)
        live()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


def _abandon(*_: object) -> NoReturn:
    """The warden has gone, so the cleaning up falls to this process."""
    system.end_descendants()
    os._exit(1)


def _made_private(descriptor: int) -> int:
    moved = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, _FIRST_PRIVATE_DESCRIPTOR)
    os.close(descriptor)
    return moved


def _take_orders(orders: socket.socket, device: str) -> None:
    system.adopt_orphans()
    system.be_first_to_go()
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    for stream in (sys.stdout, sys.stderr):
        # What was printed before a crash must already be in the pipe.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)  # type: ignore[union-attr]
    warmth = Warmth()
    while descriptors := socket.recv_fds(orders, 1, 4)[1]:
        _raise_runner(descriptors, orders, warmth, device)


def _raise_runner(descriptors: list[int], orders: socket.socket, warmth: Warmth, device: str) -> None:
    link, stdout, stderr, stacks = map(_made_private, descriptors)
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    _close([stdout, stderr])
    channel = Channel(link, link)
    order = channel.receive()
    warmth.replay(order["steps"])

    def live() -> None:
        orders.close()
        runner.run(channel, stacks, warmth, device, order["start"])

    if warmth.steps and not frameworks.fork_is_safe():
        live()
    signal.signal(signal.SIGTERM, _abandon)
    child = _fork(live, ended_by=signal.SIGKILL)
    status = os.waitpid(child, 0)[1]
    system.end_descendants()
    with suppress(ConnectionError):
        channel.send({"exit": os.waitstatus_to_exitcode(status)})
    _close([link, stacks])
