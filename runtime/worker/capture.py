"""Keeps the start and the end of what a run writes to a pipe."""

from __future__ import annotations

import os

_READS_AT_THE_END = 32  # Enough to empty the largest pipe, and few enough to outrun no writer for long.


class Capture:
    def __init__(self) -> None:
        self.reading, self.writing = os.pipe()
        os.set_blocking(self.reading, False)
        self.ended = False
        self.restart(1 << 16)

    def restart(self, limit: int) -> None:
        self._limit = limit
        self._kept = bytearray()
        self.omitted = 0

    def fileno(self) -> int:
        return self.reading

    def read(self) -> bool:
        try:
            data = os.read(self.reading, 1 << 16)
        except BlockingIOError:
            return False
        self.ended = not data
        self._kept += data
        surplus = max(0, len(self._kept) - self._limit)
        del self._kept[self._limit // 2 : self._limit // 2 + surplus]
        self.omitted += surplus
        return not self.ended

    def text(self) -> str:
        for _ in range(_READS_AT_THE_END):
            if not self.read():
                break
        gap = f"\n[{self.omitted:,} bytes left out]\n".encode() if self.omitted else b""
        middle = self._limit // 2
        return (self._kept[:middle] + gap + self._kept[middle:]).decode(errors="replace")
