import shutil

from editor_test import EDITORS, EditorTest
from terminal import Terminal


class Helix(EditorTest):
    def test_shows_a_hint_a_hover_a_diagnostic_and_a_preview(self):
        shutil.copytree(EDITORS / "helix", self.home / ".config/helix")
        helix = Terminal(
            [self.installed("helix/bin/hx"), self.file],
            cwd=self.home,
            env=self.variables | {"TERM": "xterm-256color"},
        )
        self.addCleanup(helix.close)
        helix.wait_for(r"rows: \[3, 4\] = np")

        helix.press("3G")
        helix.wait_for("shape-mismatch")

        helix.press("4G k")
        helix.wait_for(r"\[4\] float64")

        helix.press("x a")
        helix.wait_for("Evaluate")
        helix.press("\r")
        helix.wait_for(r"tensorls: total.*\b21\b")
