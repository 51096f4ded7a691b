"""All that the worker asks of the operating system beyond POSIX. Elsewhere than on Linux it does less."""

from __future__ import annotations

import ctypes
import os
import signal
import sys
from contextlib import suppress

IS_LINUX = sys.platform.startswith("linux")
_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36
_CUDA_NOT_INITIALIZED = 3
_libc = ctypes.CDLL(None)


def _prctl(option: int, value: int) -> None:
    if IS_LINUX:
        _libc.prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def _read(path: str) -> str:
    """Empty when the process has gone, or there is no such file on this system."""
    try:
        with open(path, encoding="latin-1") as file:
            return file.read()
    except OSError:
        return ""


def adopt_orphans() -> None:
    """Keeps a descendant that leaves its parent and session among this process's descendants."""
    _prctl(_SET_CHILD_SUBREAPER, 1)


def end_with_parent(parent: int, by: signal.Signals) -> None:
    _prctl(_SET_PARENT_DEATH_SIGNAL, by)
    if os.getppid() != parent:
        os._exit(1)


def be_first_to_go() -> None:
    """When the machine runs out of memory, the kernel should end this process and not the editor."""
    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:
        file.write("1000")


def flush_c_streams() -> None:
    _libc.fflush(None)


def descendants(root: int) -> list[int]:
    found = [root]
    for process in found:
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{process}/task"):
                found += map(int, _read(f"/proc/{process}/task/{thread}/children").split())
    return found[1:]


def kill(process: int) -> None:
    """Kills the group that it leads, too."""
    for send in (os.killpg, os.kill):
        with suppress(OSError):
            send(process, signal.SIGKILL)


def end_descendants() -> None:
    """A process that forks meanwhile leaves an orphan, which the next round finds."""
    while True:
        killed = 0
        for process in descendants(os.getpid()):
            with suppress(OSError):
                os.kill(process, signal.SIGKILL)
                killed += 1
        if not killed:
            return
        with suppress(ChildProcessError):
            os.wait()
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def _kilobyte_fields(path: str, *names: str) -> int:
    rows = (line.split() for line in _read(path).splitlines() if line.startswith(names))
    return sum(int(row[1]) << 10 for row in rows)


def holds_more_memory_than(limit: int, root: int) -> bool:
    """Counts pages in use that no file backs. CUDA and XLA reserve terabytes of addresses and touch few."""
    family = [root, *descendants(root)]
    if sum(_kilobyte_fields(f"/proc/{each}/status", "RssAnon:", "RssShmem:") for each in family) <= limit:
        return False
    if len(family) == 1:
        return True
    # Forked processes share pages. This counts each page once, but takes far longer.
    shares = (_kilobyte_fields(f"/proc/{each}/smaps_rollup", "Pss_Anon:", "Pss_Shmem:") for each in family)
    return sum(shares) > limit


def available_memory() -> int:
    machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    container = _read("/sys/fs/cgroup/memory.max").strip()
    return min(machine, int(container)) if container.isdigit() else machine


def _cuda_driver(mode: int) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL("libcuda.so.1", mode)
    except OSError:
        return None


def fork_is_safe() -> bool:
    """CUDA is lost to a child once the driver has started, and so are Apple's frameworks once loaded."""
    if not IS_LINUX:
        return False
    driver = _cuda_driver(os.RTLD_NOLOAD)
    return driver is None or driver.cuDeviceGetCount(ctypes.byref(ctypes.c_int())) == _CUDA_NOT_INITIALIZED


def accelerators() -> list[str]:
    """What the machine has, for a run that imports no framework to ask."""
    if os.uname().sysname == "Darwin":
        return ["mps"] if os.uname().machine == "arm64" else []
    count = ctypes.c_int()
    driver = _cuda_driver(os.RTLD_LOCAL)
    if driver is not None and driver.cuInit(0) == 0:
        driver.cuDeviceGetCount(ctypes.byref(count))
    return [f"cuda:{index}" for index in range(count.value)]
