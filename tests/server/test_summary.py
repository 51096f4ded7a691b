import json

from editing import MODEL
from harness import ProjectTest

STACK = """\
import torch
from torch import nn

def block():
    return nn.Sequential(nn.Linear(64, 64), nn.ReLU())

def main():
    model = nn.Sequential(nn.Linear(8, 64), block(), block(), block())
    loss = nn.MSELoss()
    model(torch.ones(4, 8))

main()
"""


class Summary(ProjectTest):
    def models(self, text, *options):
        self.write("net.py", text)
        return self.json("summary", "net.py", *options)["models"]

    def test_text(self):
        self.write("net.py", STACK)
        self.assertEqual(
            self.tensorls("summary", "net.py").stdout,
            "model: Sequential  net.py:8:5\nInput: [4, 8]\n\n"
            "Layer   Type            Output   Parameters\n"
            "0       Linear          [4, 64]         576\n"
            "1 to 3  3 x Sequential  [4, 64]       4,160  each\n"
            "  0     Linear          [4, 64]       4,160\n"
            "  1     ReLU            [4, 64]           0\n"
            "Total   Sequential      [4, 64]      13,056\n",
        )

    def test_json_and_depth(self):
        [model] = self.models(STACK, "--depth", "1")
        self.assertEqual((model["name"], model["line"], model["parameters"]), ("model", 8, 13056))
        self.assertEqual((model["invented_arguments"], model["invented_inputs"]), (False, False))
        self.assertEqual(model["outputs"], [{"shape": [4, 64], "dtype": "float32", "device": "cpu"}])
        self.assertEqual([layer["layers"] for layer in model["layers"]], [[]] * 4)

    def test_an_uncalled_class(self):
        [model] = self.models(MODEL.replace("width=8", "width"))
        self.assertEqual((model["parameters"], model["invented_arguments"]), ("10*width + 10", True))
        self.assertEqual(model["layers"][0]["outputs"][0]["shape"][-1], 10)

    def test_a_model_by_name(self):
        text = MODEL + "def small():\n    return Net(1)\ndef large():\n    return Net(100)\n"
        self.assertEqual([model["name"] for model in self.models(text)], ["small"])
        self.assertEqual([model["parameters"] for model in self.models(text, "--model", "large")], [1010])
        self.assert_refused(self.tensorls("summary", "net.py", "--model", "huge"), "huge")

    def test_shared_layers_and_weights_count_once(self):
        [model] = self.models(
            "from torch import nn\na, b = nn.Linear(4, 4), nn.Linear(4, 4)\nb.weight = a.weight\n"
            "model = nn.Sequential(a, b, a)\n"
        )
        self.assertEqual(model["parameters"], 24)
        self.assertEqual([layer["shared"] for layer in model["layers"]], [False, True, True])

    def test_what_cannot_be_seen_leaves_a_lower_bound(self):
        for change in [
            "net.extra = missing.Layer()",
            "missing.adapt(net)",
            "if missing.flag:\n    net.extra = nn.Linear(2, 2)",
            "net.more = nn.ModuleList([nn.Linear(2, 2) for _ in range(missing.count)])",
        ]:
            with self.subTest(change):
                [model] = self.models(f"{MODEL}import missing\nnet = Net()\n{change}\n")
                self.assertEqual((model["parameters"], model["parameters_at_least"]), (None, 90))
        self.assertIn("at least 90", self.tensorls("summary", "net.py").stdout)

    def test_a_notebook(self):
        cells = [{"cell_type": "code", "source": text} for text in (MODEL, "!ls\nnet = Net()")]
        self.write("study.ipynb", json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}))
        [model] = self.json("summary", "study.ipynb")["models"]
        self.assertEqual((model["cell"], model["line"], model["parameters"]), (2, 2, 90))

    def test_files_without_models(self):
        self.write("empty.py", "x = 1\n")
        self.assertEqual(self.tensorls("summary", "empty.py").stdout, "No models found.\n")
        self.write("broken.py", MODEL + "net = Net(\n")
        self.assert_refused(self.tensorls("summary", "broken.py"), "broken.py:12")
        self.assert_refused(self.tensorls("summary", "missing.py"), "missing.py")
