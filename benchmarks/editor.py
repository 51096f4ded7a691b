"""Plays an editor that changes one line of a file and waits for a language server's answers."""

import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

# A server may answer these when it has dropped a request for a newer text.
RETRIED_ERRORS = (-32800, -32801, -32802)


class Editor:
    def __init__(self, command: Sequence[str], root: Path, variables: Mapping[str, str]) -> None:
        self.server = subprocess.Popen(
            command,
            cwd=root,
            env=variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.server.stdin and self.server.stdout
        self.outgoing, self.incoming = self.server.stdin, self.server.stdout
        self.numbers = count(1)
        self.document: dict[str, Any] = {}
        self.ask(
            "initialize",
            processId=os.getpid(),
            workspaceFolders=[{"name": root.name, "uri": root.as_uri()}],
            capabilities={"textDocument": {"diagnostic": {}, "hover": {"contentFormat": ["markdown"]}}},
        )
        self.write(method="initialized", params={})

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *exception: object) -> None:
        self.server.kill()
        self.server.wait()

    def write(self, **fields: object) -> None:
        text = json.dumps(fields | {"jsonrpc": "2.0"})
        self.outgoing.write(f"Content-Length: {len(text)}\r\n\r\n{text}".encode())
        self.outgoing.flush()

    def read(self) -> Any:
        headers = {}
        for line in iter(self.incoming.readline, b"\r\n"):
            if not line:
                raise SystemExit(f"{self.server.args!r} has ended")
            name, _, value = line.decode().partition(":")
            headers[name.lower()] = value
        return json.loads(self.incoming.read(int(headers["content-length"])))

    def ask(self, method: str, **params: object) -> Any:
        number = next(self.numbers)
        self.write(id=number, method=method, params=params)
        while True:
            message = self.read()
            if "method" in message:
                if "id" in message:
                    self.write(id=message["id"], result=None)
            elif "error" not in message:
                return message.get("result")
            elif message["error"]["code"] in RETRIED_ERRORS:
                return self.ask(method, **params)
            else:
                raise SystemExit(f"{method} failed: {message['error']}")

    def open(self, path: Path, text: str) -> None:
        self.document = {"uri": path.as_uri()}
        opened = self.document | {"languageId": "python", "text": text, "version": next(self.numbers)}
        self.write(method="textDocument/didOpen", params={"textDocument": opened})

    def replace_line(self, line: int, text: str) -> None:
        ends = {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}
        params = {
            "textDocument": self.document | {"version": next(self.numbers)},
            "contentChanges": [{"range": ends, "text": text}],
        }
        self.write(method="textDocument/didChange", params=params)

    def hover(self, line: int, column: int) -> str:
        place = {"line": line, "character": column}
        answer = self.ask("textDocument/hover", textDocument=self.document, position=place)
        return json.dumps(answer["contents"]) if answer else ""

    def lines_with_errors(self) -> set[int]:
        report = self.ask("textDocument/diagnostic", textDocument=self.document) or {}
        return {
            item["range"]["start"]["line"] for item in report.get("items", ()) if item.get("severity") == 1
        }

    def mebibytes(self, field: str) -> float:
        """`VmRSS` is the resident memory now, and `VmHWM` its peak."""
        rows = Path(f"/proc/{self.server.pid}/status").read_text().splitlines()
        return next(int(row.split()[1]) for row in rows if row.startswith(field)) / 1024
