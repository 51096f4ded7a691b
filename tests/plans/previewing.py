"""Runs `tensorls eval` on the line of a program that ends with `# here`."""

import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path


class PreviewTest(unittest.TestCase):
    python = sys.executable

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name).resolve()

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return path

    def evaluate(self, path, *options):
        command = [os.environ["TENSORLS"], "eval", path, "--python", self.python, "--output-format", "json"]
        done = subprocess.run(
            [*command, "--timeout", "300", *options], cwd=self.root, capture_output=True, text=True
        )
        self.assertTrue(done.stdout, done.stderr)
        return json.loads(done.stdout)

    def preview(self, text, *options, name="program.py"):
        path = self.write(name, text)
        lines = [n for n, line in enumerate(path.read_text().splitlines(), 1) if line.endswith("# here")]
        return self.evaluate(path, "--lines", f"{lines[0]}-{lines[-1]}", *options)

    def values(self, answer):
        self.assertEqual(answer["status"], "ok", answer["error"])
        return {value["name"]: value for value in answer["values"]}

    def assert_shows(self, answer, name, text):
        self.assertRegex(self.values(answer)[name]["text"], rf"(^|\W){text}$")
