"""Runs the real binary in a scratch project, with nothing of this machine's Python in sight."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from lsp_client import PATIENCE, Client

BINARY = os.environ["TENSORLS"]
CLEAN = "import torch\nx = torch.ones(3, 4)\n"
FAULTY = CLEAN + "x @ torch.ones(5, 2)\n"
PROJECTION = "import torch\ndef project(x):\n    return x @ torch.ones(5, 2)\n"
CALLER = "import torch\nfrom layers import project\nproject(torch.ones(3, 4))\n"


def sized(size):
    """A module whose `x` tells which copy of it was imported."""
    return f"import torch\nx = torch.ones({size})\n"


class ProjectTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.outside = Path(scratch.name).resolve()
        self.root = self.outside / "project"
        self.root.mkdir()
        self.variables = {"HOME": str(self.outside / "home"), "PATH": ""}

    def write(self, name, content=""):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def make_venv(self, prefix, settings="home = /nowhere/bin\n"):
        """Returns its site-packages."""
        self.write(Path(prefix, "pyvenv.cfg"), settings)
        return self.make_installation(prefix)

    def make_installation(self, prefix, version="3.12", packages="site-packages"):
        """Returns its site-packages."""
        interpreter = self.write(Path(prefix, f"bin/python{version}"))
        interpreter.with_name("python3").symlink_to(interpreter.name)
        site = self.root / prefix / f"lib/python{version}" / packages
        site.mkdir(parents=True)
        return site

    def tensorls(self, *arguments, cwd=None, **variables):
        return subprocess.run(
            [BINARY, *arguments],
            cwd=cwd or self.root,
            env=self.variables | {name: str(value) for name, value in variables.items()},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
        )

    def json(self, *arguments, **options):
        done = self.tensorls(*arguments, "--output-format", "json", **options)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)

    def faults(self, *arguments, **options):
        found = self.json("check", *arguments, **options)["diagnostics"]
        return [(os.path.relpath(d["file"], self.root), d["line"], d["code"]) for d in found]

    def assert_refused(self, done, *words):
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)

    def launch(self, *arguments, listener=None):
        client = Client([BINARY, "server", *arguments], self.root, self.variables, listener)
        self.addCleanup(client.close)
        return client

    def serve(self, capabilities=None, **parameters):
        client = self.launch()
        client.initialize(capabilities, **parameters)
        return client
