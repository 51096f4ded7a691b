"""Previews through the protocol, in the Python that runs the tests. They need no framework."""

import os
import sys
import time

from harness import ProjectTest
from lsp_client import PATIENCE, frame, span

PROGRESS = {"window": {"workDoneProgress": True}}
# It says which process it is, and never ends.
ENDLESS = """\
import os
def spin():
    with open("spinning.tmp", "w") as file:
        file.write(str(os.getpid()))
    os.rename("spinning.tmp", "spinning")
    while True:
        pass
result = spin()
"""


def lines(uri, first, last=None, **options):
    """A selection of whole lines, counted from 0."""
    return {"uri": uri, "range": span(first, 0, (first if last is None else last) + 1, 0), **options}


def texts(preview):
    return {value["name"]: value["text"] for value in preview["values"]}


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return result


def is_running(process_id):
    try:
        with open(f"/proc/{process_id}/stat") as status:
            return status.read().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class PreviewTest(ProjectTest):
    def start(self, capabilities=None, previews=None, **options):
        settings = {"python": sys.executable, "previews": {"timeout": 10 * PATIENCE} | (previews or {})}
        self.client = self.serve(capabilities, initializationOptions=settings | options)
        return self.client

    def send(self, name, *arguments, **params):
        """Gives the request's id, without waiting for its response."""
        self.client.last_id += 1
        params |= {"command": f"tensorls.{name}", "arguments": arguments}
        message = {"id": self.client.last_id, "method": "workspace/executeCommand", "params": params}
        self.client.write(frame(message))
        return self.client.last_id

    def command(self, name, *arguments, **params):
        response = self.client.response(self.send(name, *arguments, **params))
        self.assertIn("result", response)
        return response["result"]

    def failure(self, name, *arguments):
        return self.client.response(self.send(name, *arguments))["error"]

    def configure(self, **previews):
        self.client.notify("workspace/didChangeConfiguration", settings={"tensorls": {"previews": previews}})

    def spinning_process(self):
        mark = self.root / "spinning"
        eventually(mark.exists)
        process_id = int(mark.read_text())
        os.remove(mark)
        return process_id

    def assert_ends(self, process_id):
        eventually(lambda: not is_running(process_id))

    def accept_progress(self):
        request = self.client.take(lambda message: message.get("method") == "window/workDoneProgress/create")
        self.client.write(frame({"id": request["id"], "result": None}))
        return request["params"]["token"]

    def progress(self, token, kind):
        def is_wanted(message):
            params = message.get("params") or {}
            return params.get("token") == token and params.get("value", {}).get("kind") == kind

        return self.client.take(is_wanted)["params"]["value"]

    def left_over(self, method):
        """Ends the server, and gives the messages of that method which no test step took."""
        status, messages = self.client.shut_down()
        self.assertEqual(status, 0)
        self.assertEqual([message for message in messages if "method" not in message], [])
        return [message.get("params") for message in messages if message["method"] == method]
