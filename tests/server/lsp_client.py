"""A blocking client for the Language Server Protocol."""

import contextlib
import json
import queue
import subprocess
import tempfile
import threading

PATIENCE = 120
PULL = {"textDocument": {"diagnostic": {}}, "workspace": {"diagnostics": {"refreshSupport": True}}}
MARKDOWN = {"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]}}}


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def position(line, character):
    return {"line": line, "character": character}


def span(start_line, start_character, end_line, end_character):
    return {"start": position(start_line, start_character), "end": position(end_line, end_character)}


def at(uri, line, character):
    return {"textDocument": {"uri": uri}, "position": position(line, character)}


def lines_and_codes(diagnostics):
    return [(d["range"]["start"]["line"], d["code"]) for d in diagnostics]


class Client:
    def __init__(self, command, root, variables, listener=None):
        self.root = root
        self.resources = contextlib.ExitStack()
        self.log = self.resources.enter_context(tempfile.TemporaryFile())
        self.process = subprocess.Popen(
            command, cwd=root, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log
        )
        self.resources.enter_context(self.process)
        self.input, self.output = self.process.stdin, self.process.stdout
        if listener:
            listener.settimeout(PATIENCE)
            connection = self.resources.enter_context(listener.accept()[0])
            self.input, self.output = (
                self.resources.enter_context(connection.makefile(m)) for m in ("wb", "rb")
            )
        self.last_id = 0
        self.versions = {}
        self.unclaimed = []
        self.arrivals = queue.Queue()
        self.reader = threading.Thread(target=self.read_messages)
        self.reader.start()

    def close(self):
        self.process.kill()
        self.reader.join()
        self.log.seek(0)
        log = self.log.read().decode(errors="replace")
        with contextlib.suppress(BrokenPipeError):
            self.resources.close()
        assert "internal error" not in log and "Sanitizer" not in log, log

    def read_messages(self):
        with contextlib.suppress(ConnectionResetError):
            while header := self.output.readline():
                self.output.readline()
                self.arrivals.put(json.loads(self.output.read(int(header.removeprefix(b"Content-Length:")))))
        self.arrivals.put(None)

    def write(self, data):
        self.input.write(data)
        self.input.flush()

    def take(self, wanted):
        """The earliest message that is wanted and was not taken before."""
        for index, message in enumerate(self.unclaimed):
            if wanted(message):
                return self.unclaimed.pop(index)
        while message := self.arrivals.get(timeout=PATIENCE):
            if wanted(message):
                return message
            self.unclaimed.append(message)
        raise AssertionError(f"the server ended with status {self.process.wait()}")

    def response(self, request_id):
        return self.take(lambda message: "method" not in message and message["id"] == request_id)

    def message(self, method):
        return self.take(lambda message: message.get("method") == method).get("params")

    def finish(self):
        """Waits for the server to end. Gives its status and every message that was not taken."""
        while message := self.arrivals.get(timeout=PATIENCE):
            self.unclaimed.append(message)
        return self.process.wait(PATIENCE), self.unclaimed

    def shut_down(self):
        self.request("shutdown")
        self.notify("exit")
        return self.finish()

    def notify(self, method, **params):
        self.write(frame({"method": method, "params": params}))

    def exchange(self, method, **params):
        self.last_id += 1
        self.write(frame({"id": self.last_id, "method": method, "params": params}))
        return self.response(self.last_id)

    def request(self, method, **params):
        response = self.exchange(method, **params)
        assert "result" in response, response
        return response["result"]

    def error_code(self, method, **params):
        return self.exchange(method, **params)["error"]["code"]

    def initialize(self, capabilities=None, **parameters):
        defaults = {"processId": None, "rootUri": self.root.as_uri(), "capabilities": capabilities or {}}
        self.capabilities = self.request("initialize", **defaults | parameters)["capabilities"]
        self.notify("initialized")

    def open(self, name, text):
        uri = name if ":" in name else (self.root / name).as_uri()
        self.versions[uri] = 1
        self.notify(
            "textDocument/didOpen",
            textDocument={"uri": uri, "languageId": "python", "version": 1, "text": text},
        )
        return uri

    def change_message(self, uri, *changes):
        """A change is a whole text, or a range and its replacement."""
        self.versions[uri] += 1
        listed = [{"text": c} if isinstance(c, str) else {"range": c[0], "text": c[1]} for c in changes]
        params = {"textDocument": {"uri": uri, "version": self.versions[uri]}, "contentChanges": listed}
        return frame({"method": "textDocument/didChange", "params": params})

    def change(self, uri, *changes):
        self.write(self.change_message(uri, *changes))

    def hover(self, uri, line, character):
        hover = self.request("textDocument/hover", **at(uri, line, character))
        return hover and hover["contents"]["value"]

    def pull(self, uri):
        return self.request("textDocument/diagnostic", textDocument={"uri": uri})["items"]

    def pushed(self, uri):
        return self.take(
            lambda m: m.get("method", "").endswith("publishDiagnostics") and m["params"]["uri"] == uri
        )["params"]
