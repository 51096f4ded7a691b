"""Runs a full-screen program on a pseudo-terminal, and keeps a picture of its screen."""

import codecs
import os
import pty
import re
import select
import subprocess
import termios
import time
import unicodedata

ROWS, COLUMNS = 30, 160
PATIENCE = 120
TOKEN = re.compile(
    r"\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[\]P].*?(?:\x07|\x1b\\)|\x1b[^\[\]P]|([^\x1b])", re.DOTALL
)


class Terminal:
    def __init__(self, command, **options):
        self.keyboard, device = pty.openpty()
        termios.tcsetwinsize(device, (ROWS, COLUMNS))
        self.process = subprocess.Popen(
            command, stdin=device, stdout=device, stderr=device, start_new_session=True, **options
        )
        os.close(device)
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.unread = ""
        self.cells = {}
        self.row = self.column = 1

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def screen(self):
        rows = (
            "".join(self.cells.get((r, c), " ") for c in range(1, COLUMNS + 1)) for r in range(1, ROWS + 1)
        )
        return "\n".join(row.rstrip() for row in rows)

    def wait_for(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not re.search(pattern, self.screen()):
            if not select.select([self.keyboard], [], [], max(0, deadline - time.monotonic()))[0]:
                raise AssertionError(f"{pattern} is not on the screen:\n{self.screen()}")
            self.draw(self.decoder.decode(os.read(self.keyboard, 65536)))

    def draw(self, output):
        self.unread += output
        while token := TOKEN.match(self.unread):
            self.unread = self.unread[token.end() :]
            parameters, action, character = token.groups()
            if action == "H":
                self.row, self.column = map(int, (parameters or "1;1").split(";"))
            elif action == "J":
                self.cells.clear()
            elif action == "c":
                self.press("\x1b[?62c")  # The program waits for the terminal to say what it is.
            elif character and character >= " ":
                self.cells[self.row, self.column] = character
                self.column += 2 if unicodedata.east_asian_width(character) == "W" else 1
