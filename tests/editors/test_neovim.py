from editor_test import EDITORS, HERE, EditorTest

MODEL = """\
import torch
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = torch.nn.Linear(4, 3)
    def forward(self, x):
        y = self.fc(x)
        kept = y[y.isfinite()]
"""


class Neovim(EditorTest):
    def play(self, scene):
        set_up = f"lua vim.opt.runtimepath:append([[{EDITORS / 'neovim'}]])"
        options = ["--clean", "--headless", "-n", "--cmd", set_up]
        return self.seen_by("neovim/bin/nvim", *options, "-l", HERE / "neovim.lua", self.file, scene)

    def test_shows_a_hover_a_hint_and_a_diagnostic_that_an_edit_removes(self):
        seen = self.play("analysis")
        self.assertEqual(seen["diagnostics"], [{"line": 3, "code": "shape-mismatch"}])
        self.assertIn("[3, 4] float64", seen["hover"])
        self.assertEqual(seen["hint"], ": [3, 4]")

    def test_evaluates_lines_and_visual_selections_and_keeps_a_pin_up_to_date(self):
        seen = self.play("previews")
        self.assertRegex(seen["line"], r"^= total: .*\[4\] float64.*, 21$")
        self.assertRegex(seen["report"], r"(?s)total.*mean.*21")
        self.assertRegex(seen["expression"], r"^= np.ones\(\(3, 4\)\): .*\[3, 4\]")
        self.assertIn("total", seen["action"])
        self.assertRegex(seen["pin"], r"^pinned: total: .*\[6\].*, 35$")
        self.assertIn("35", seen["pinned_report"])

    def test_previews_an_uncalled_forward_whose_hover_then_has_the_observed_shape(self):
        self.file.write_text(MODEL)
        seen = self.play("model")
        self.assertRegex(seen["line"], r"y: Tensor\[5, 3\] float32 cpu.*; kept: Tensor\[15\]")
        self.assertRegex(
            seen["hover"], r"(?s)Tensor\[\?\].*Observed with invented inputs \(B=5\).*Tensor\[15\]"
        )
