"""Starts real editors in a scratch project, with the shipped set-ups and nothing of this machine's own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
EDITORS = HERE.parent.parent / "editors"
ENVS = Path(os.environ.get("TENSORLS_ENVS", Path.home() / ".cache/tensorls/envs"))
PATIENCE = 300
PROGRAM = """\
import numpy as np
label = "🔥🔥🔥"; rows = np.ones((3, 4))
rows @ np.ones((5, 2))
total = (rows * 7).sum(0)
"""


class EditorTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name).resolve()
        self.file = self.home / "my net.py"
        self.file.write_text(PROGRAM, encoding="utf-8")
        self.variables = {
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "PATH": str(Path(os.environ["TENSORLS"]).parent),
            "CONDA_PREFIX": str(self.installed("torch")),
        }

    def installed(self, name):
        path = ENVS / name
        self.assertTrue(path.exists(), f"{path} is missing: run scripts/test-frameworks")
        return path

    def seen_by(self, editor, *arguments):
        """Runs an editor whose script prints what a person would see, as JSON."""
        done = subprocess.run(
            [self.installed(editor), *arguments],
            cwd=self.home,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)
