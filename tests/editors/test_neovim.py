import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVS = Path(os.environ.get("TENSORLS_ENVS", Path.home() / ".cache/tensorls/envs"))
PROGRAM = """\
import torch
label = "🔥🔥🔥"; rows = torch.ones(3, 4)
rows @ torch.ones(5, 2)
"""


class Neovim(unittest.TestCase):
    def test_shows_a_hover_a_hint_and_a_diagnostic_that_an_edit_removes(self):
        neovim = ENVS / "neovim/bin/nvim"
        self.assertTrue(neovim.exists(), f"{neovim} is missing: run scripts/test-frameworks")
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "my net.py")
            file.write_text(PROGRAM, encoding="utf-8")
            done = subprocess.run(
                [neovim, "--clean", "--headless", "-n", "--cmd", "set runtimepath+=editors/neovim"]
                + ["-l", HERE / "neovim.lua", file],
                cwd=HERE.parent.parent,
                env={"HOME": folder, "PATH": str(Path(os.environ["TENSORLS"]).parent)},
                capture_output=True,
                text=True,
                timeout=300,
            )
        self.assertEqual(done.returncode, 0, done.stderr)
        seen = json.loads(done.stdout)
        self.assertEqual(seen["diagnostics"], [{"line": 3, "code": "shape-mismatch"}])
        self.assertIn("Tensor[3, 4] float32", seen["hover"])
        self.assertEqual(seen["hint"], ": [3, 4]")
