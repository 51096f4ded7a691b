from editor_test import EDITORS, HERE, EditorTest


class Emacs(EditorTest):
    def test_shows_a_diagnostic_a_hover_a_hint_and_a_preview(self):
        seen = self.seen_by(
            "emacs/bin/emacs", "-Q", "--batch", "-L", EDITORS / "emacs", self.file, "-l", HERE / "emacs.el"
        )
        self.assertEqual(seen["diagnostic line"], 3)
        self.assertIn("[3, 4] float64", seen["hover"])
        self.assertEqual(seen["hint"], ": [3, 4]")
        self.assertRegex(seen["preview"], r"(?s)total.*\[4\].*\b27\b")
