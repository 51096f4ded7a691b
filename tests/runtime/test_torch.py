from described import TORCH, check_descriptions, check_kinds
from evaluating import ENVIRONMENTS, EvaluationTest, figures, texts, values

COMPILED = """\
import torch
@torch.jit.script
def scripted(x):
    y = x.log()
    return y * 2
@torch.compile
def compiled(x):
    return scripted(x - 2)
z = torch.vmap(compiled)(torch.ones(4, 3))"""


class Torch(EvaluationTest):
    python = ENVIRONMENTS / "torch"

    def test_in_one_worker(self):
        draw = "import torch\nx = torch.randn(3)\ntorch.set_default_dtype(torch.float64)"
        cold, warm = self.evaluate(draw), self.evaluate(draw)
        self.assertEqual((cold["warm"], warm["warm"], warm["device"]), (False, True, "cpu"))
        self.assertEqual(values(cold)["x"], values(warm)["x"])

        shown = check_descriptions(self, TORCH)
        check_kinds(self, shown)
        self.assertEqual(figures(shown["thin"], "min max"), [-5, 0])
        self.assertEqual([item["name"] for item in shown["peak"]["items"]], ["peak.values", "peak.indices"])

        inside = self.evaluate(COMPILED, 4, 4)
        self.assertEqual(figures(values(inside)["y"], "shape nan"), [[3], 12])
        self.assertEqual(inside["first_nan"], {"line": 4, "name": "y"})
        self.assertEqual(
            texts(self.evaluate("import torch\nx = torch.empty(2, device='meta')"))["x"][-4:], "meta"
        )

        # As one piece of float64 this would take 400 MB.
        self.configure(memoryLimit=450)
        wide = values(self.evaluate("import torch\nx = torch.arange(5000.0).expand(10000, 5000).T"))["x"]
        self.assertEqual(figures(wide, "max nan"), [4999, 0])
        self.assertEqual(self.evaluate("import torch\nx = torch.ones(10**15)")["status"], "out-of-memory")

    def test_an_absent_device_runs_nothing(self):
        arguments = self.eval_arguments("import torch\nopen('ran', 'w')", "--device", "cuda:99")
        self.assert_refused(self.tensorls(*arguments), "cuda:99 is not available: PyTorch")
        self.assertFalse((self.root / "ran").exists())


class NumPy(EvaluationTest):
    python = ENVIRONMENTS / "torch"

    def test_descriptions(self):
        prelude = "make = np.asarray\nwords = np.array(['a'])\nmasked = np.ma.array([1, 9], mask=[0, 1])"
        shown = check_descriptions(self, prelude + "\nnp.seterr(all='raise')\nlong = np.array([2**62 + 1])")
        self.assertEqual(shown["words"]["corner"]["rows"], [["'a'"]])
        self.assertEqual([shown["masked"]["max"], shown["long"]["max"]], [1, 2**62 + 1])

    def test_text(self):
        source = "import numpy as np\nx = np.tri(3, 10, 4, int) * 2\ny = [x.sum(), 'a']\nz = x.mean()"
        self.assertEqual(
            self.tensorls(*self.eval_arguments(source)).stdout.rpartition("\nRan")[0],
            """\
x  ndarray[3, 10] int64 cpu  240 B
  min 0  max 2  mean 1.2  std 0.9798
  0 ▆ █ 2
    2  2  2  2  2  0  0  0  …
    2  2  2  2  2  2  0  0  …
    2  2  2  2  2  2  2  0  …
  x[:, :] as a heat map, from 0 (dark) to 2
    ██████████
    ████████████
    ██████████████

y  list of 2 items
  y[0]  ndarray[] int64 cpu = 36
  y[1]  'a'

z  ndarray[] float64 cpu = 1.2
""",
        )
