"""Tests that need an NVIDIA GPU. scripts/test-gpu runs them, with the interpreter in $TENSORLS_GPU_PYTHON."""

import os

import described
from evaluating import EvaluationTest, figures, texts, values

GIBIBYTE = 1 << 30
UNCALLED = """\
import torch
class Head(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.out = torch.nn.Linear(4, 7)
    def forward(self, x):
        y = self.out(x) + torch.arange(7)
        return y
"""
# The first GPU's free share, as the driver sees it.
FREE_SHARE = """
import ctypes
free, total, context = ctypes.c_size_t(), ctypes.c_size_t(), ctypes.c_void_p()
driver = ctypes.CDLL("libcuda.so.1")
driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
driver.cuCtxSetCurrent(context)
driver.cuMemGetInfo_v2(ctypes.byref(free), ctypes.byref(total))
share = free.value / total.value"""


class GpuTest(EvaluationTest):
    python = os.environ["TENSORLS_GPU_PYTHON"]

    def setUp(self):
        super().setUp()
        self.variables = dict(os.environ)

    def check(self, prelude):
        self.start(device="cuda")
        for _ in ("cold", "warm"):
            described.check_descriptions(self, prelude, "cuda:0")
        answer = self.evaluate(prelude + FREE_SHARE)
        self.assertGreater(float(texts(answer)["share"]), 0.5)
        self.assertGreater(answer["peak_gpu_bytes"], 0)


class Torch(GpuTest):
    def test_descriptions(self):
        self.check(described.TORCH)

    def test_auto_invents_on_the_gpu_and_leaves_a_script_alone(self):
        self.assertEqual(values(self.evaluate(UNCALLED, 7, 7))["y"]["device"], "cuda:0")
        self.assertEqual(values(self.evaluate("import torch\nx = torch.ones(2)"))["x"]["device"], "cpu")
        self.assertEqual(values(self.evaluate(UNCALLED, 7, 7, device="cpu"))["y"]["device"], "cpu")

    def test_time_waits_for_the_device(self):
        answer = self.evaluate("import torch\ntorch.cuda._sleep(10**9)", 2, device="cuda")
        self.assertGreater(answer["elapsed"], 0.2)  # A billion cycles, at no more than 5 GHz.

    def test_a_huge_tensor_stays_on_the_device(self):
        self.start(device="cuda", memoryLimit=2048)
        answer = self.evaluate("import torch\nx = torch.ones(1 << 30)")
        self.assertEqual(figures(values(answer)["x"], "mean bytes"), [1, 4 * GIBIBYTE])
        self.assertAlmostEqual(answer["peak_gpu_bytes"] / GIBIBYTE, 4, 1)

    def test_faults_cost_one_evaluation(self):
        self.start(device="cuda")
        for line, status in [
            ("torch.ones(2)[torch.tensor([9])]", "error"),
            ("torch.ones(10**12)", "out-of-memory"),
        ]:
            self.assertEqual(self.evaluate(f"import torch\nx = {line}")["status"], status)
            self.assertEqual(
                values(self.evaluate("import torch\nx = torch.ones(2)"))["x"]["device"], "cuda:0"
            )


class Jax(GpuTest):
    def test_descriptions(self):
        self.check(described.JAX)


class Tensorflow(GpuTest):
    def test_descriptions(self):
        self.check(described.TENSORFLOW)


class Paddle(GpuTest):
    def test_descriptions(self):
        self.check(described.PADDLE)
