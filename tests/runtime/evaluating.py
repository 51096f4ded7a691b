"""Evaluates code with the real binary, from the command line or in one server whose worker stays warm."""

import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "server"))

from harness import ProjectTest  # noqa: E402
from lsp_client import PATIENCE, span  # noqa: E402

ENVIRONMENTS = Path(os.environ.get("TENSORLS_ENVS", Path.home() / ".cache/tensorls/envs"))


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def values(answer):
    assert answer["status"] == "ok", (answer["message"], answer["error"], answer["stderr"])
    return {value["name"]: value for value in answer["values"]}


def texts(answer):
    return {name: value["text"] for name, value in values(answer).items()}


def figures(value, keys="min max mean std nan inf"):
    return [round(value[key], 4) if isinstance(value[key], float) else value[key] for key in keys.split()]


class EvaluationTest(ProjectTest):
    python = sys.executable

    def setUp(self):
        super().setUp()
        self.client = None

    def eval_arguments(self, source, *flags, lines=None):
        """Selects every line unless told otherwise."""
        self.write("main.py", source)
        lines = lines or f"1-{len(source.splitlines())}"
        return ["eval", "main.py", "--lines", lines, "--python", str(self.python), *flags]

    def run_once(self, source, *flags, lines=None):
        return self.json(*self.eval_arguments(source, "--timeout", "100", *flags, lines=lines))

    def start(self, **previews):
        options = {"python": str(self.python), "showsPreviews": True, "previews": {"timeout": 100} | previews}
        self.client = self.serve(initializationOptions=options)
        self.uri = self.client.open("main.py", "")

    def configure(self, **previews):
        self.client.notify("workspace/didChangeConfiguration", settings={"tensorls": {"previews": previews}})

    def command(self, source, first=1, last=None, **more):
        if self.client is None:
            self.start()
        self.client.change(self.uri, source)
        lines = source.splitlines()[:last]
        selection = {"uri": self.uri, "range": span(first - 1, 0, len(lines) - 1, len(lines[-1]))}
        return {"command": "tensorls.evaluate", "arguments": [selection | more]}

    def evaluate(self, source, first=1, last=None, **more):
        command = self.command(source, first, last, **more)
        return self.client.request("workspace/executeCommand", **command)
