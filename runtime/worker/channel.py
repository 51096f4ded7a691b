"""JSON messages, one a line. A mark sets them apart from whatever else is written there, such as a banner."""

from __future__ import annotations

import json
import os
from collections import deque
from typing import Any

Json = dict[str, Any]
MARK = b"tensorls-message "


class Channel:
    def __init__(self, reading: int, writing: int) -> None:
        self.reading = reading
        self.writing = writing
        self.inbox: deque[Json] = deque()
        self.ended = False
        self._unfinished = bytearray()

    def fileno(self) -> int:
        return self.reading

    def send(self, message: Json) -> None:
        text = json.dumps(message, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        rest = memoryview(b"\n" + MARK + text.encode(errors="replace") + b"\n")
        while rest:
            rest = rest[os.write(self.writing, rest) :]

    def read(self) -> None:
        """Waits for some bytes, and puts the messages that they complete in the inbox."""
        try:
            data = os.read(self.reading, 1 << 16)
        except ConnectionError:
            data = b""
        self.ended = not data
        self._unfinished += data
        if b"\n" not in data:
            return
        *lines, self._unfinished = self._unfinished.split(b"\n")
        for line in lines:
            if line.startswith(MARK):
                try:
                    self.inbox.append(json.loads(line[len(MARK) :]))
                except ValueError:
                    continue  # Its writer was killed halfway.

    def receive(self) -> Json:
        while not self.inbox:
            if self.ended:
                raise EOFError
            self.read()
        return self.inbox.popleft()
