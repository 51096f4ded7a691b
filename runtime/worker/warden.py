"""The first of the worker's three processes. It talks to the supervisor and enforces the limits.

It runs no user code and imports no framework, so it always notices that the supervisor has gone. The second
process is in nursery.py and the third in runner.py.
"""

from __future__ import annotations

import os
import select
import shutil
import signal
import tempfile

from . import frameworks, system
from .channel import Channel, Json
from .nursery import Nursery
from .watch import Watch

# The supervisor closes an idle worker sooner. This is for a connection that broke without a word.
IDLE_SECONDS = 15 * 60
ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)


def _leave(*_: object) -> None:
    _ignore_signals()
    raise EOFError


def _ignore_signals() -> None:
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.SIG_IGN)


def _take_standard_streams() -> Channel:
    channel = Channel(os.dup(0), os.dup(1))
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    os.close(nothing)
    return channel


def _evaluate(request: Json, supervisor: Channel, nursery: Nursery) -> None:
    nursery.forget_unless_suited_to(request["path"])
    while True:
        watch = Watch(request, supervisor, nursery)
        answer = watch.follow()
        if answer is not None:
            break
        supervisor.send({"restarting": True})
        nursery.forget()
    supervisor.send({"answer": answer})
    nursery.learn(watch.recipe, request["path"])
    nursery.spare()


def serve(device: str) -> None:
    supervisor = _take_standard_streams()
    scratch = tempfile.mkdtemp(prefix="tensorls-")
    frameworks.set_environment(device, scratch)
    system.adopt_orphans()
    nursery = Nursery(device, private=(supervisor.reading, supervisor.writing))
    try:
        for number in ENDING_SIGNALS:
            signal.signal(number, _leave)
        supervisor.send({"ready": True})
        while supervisor.inbox or select.select([supervisor], [], [], IDLE_SECONDS)[0]:
            message = supervisor.receive()
            if "evaluate" in message:
                _evaluate(message["evaluate"], supervisor, nursery)
    except (EOFError, BrokenPipeError):
        pass
    finally:
        _ignore_signals()
        nursery.forget()
        shutil.rmtree(scratch, ignore_errors=True)
