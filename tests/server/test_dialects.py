from harness import ProjectTest
from lsp_client import PULL

BRANCH = """def clip(x: {tensor}, strict=False):
    if strict:
        return x
    if x.sum() > 0:
        return x
    return -x
"""
JAX_BRANCH = "import jax\n" + BRANCH.format(tensor="jax.Array")
TORCH_BRANCH = "import torch\n" + BRANCH.format(tensor="torch.Tensor")
TORCH_ESCAPE = "import torch\ndef peek(x: torch.Tensor):\n    print(x.numpy())\n"
JAX_FAULT = ("net.py", 5, "traced-value")

UNSCRIPTABLE = """from torch import nn
class Net(nn.Module):
    def __init__(self{parameters}):
        super().__init__()
    def forward(self, x):
        try:
            return x + 1
        except ValueError:
            return x
"""


class Checking(ProjectTest):
    def assert_only_in(self, dialect, source, line):
        self.write("net.py", source)
        self.assertEqual(self.faults(), [])
        self.assertEqual([fault[1] for fault in self.faults("--dialect", dialect)], [line])

    def test_unknown_name(self):
        self.assert_refused(self.tensorls("check", "--dialect", "jit"), "`jit`", "torchscript", "jax-jit")

    def test_jax_traces_tensors_and_leaves_defaults_static(self):
        self.assert_only_in("jax-jit", JAX_BRANCH, 5)

    def test_tf_function(self):
        self.assert_only_in(
            "tf-function", "import tensorflow as tf\ndef f(x: tf.Tensor):\n    x.numpy()\n", 3
        )

    def test_torch_compile(self):
        self.assert_only_in("torch-compile", TORCH_BRANCH, 5)

    def test_torch_export(self):
        self.assert_only_in("torch-export", TORCH_ESCAPE, 3)

    def test_paddle_to_static(self):
        source = "import paddle\ndef f(x: paddle.Tensor):\n    return x.tolist()\n"
        self.assert_only_in("paddle-to-static", source, 3)

    def test_torchscript_builds_a_class(self):
        self.assert_only_in("torchscript", UNSCRIPTABLE.format(parameters=""), 6)

    def test_model_from_a_factory(self):
        source = UNSCRIPTABLE.format(parameters=", kind") + "def small():\n    return Net('small')\n"
        self.assert_only_in("torchscript", source, 6)

    def test_model_from_the_top_level(self):
        self.assert_only_in("torchscript", UNSCRIPTABLE.format(parameters=", kind") + "net = Net('a')\n", 6)

    def test_helpers_are_not_compiled(self):
        self.write(
            "net.py",
            """import torch
def fill(weight: torch.Tensor):
    print(weight.numpy())
def _peek(x: torch.Tensor):
    print(x.numpy())
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        fill(torch.ones(3))
    def forward(self, x):
        return x
""",
        )
        self.assertEqual(self.faults("--dialect", "torch-export"), [])

    def test_other_frameworks_are_left_alone(self):
        self.write("net.py", TORCH_BRANCH)
        self.assertEqual(self.faults("--dialect", "jax-jit"), [])


class Setting(ProjectTest):
    def test_applies_to_matching_paths(self):
        self.write("tensorls.toml", '[dialects]\njax-jit = ["models/"]\n')
        self.write("net.py", JAX_BRANCH)
        self.write("models/net.py", JAX_BRANCH)
        self.assertEqual(self.faults(), [("models/net.py", *JAX_FAULT[1:])])

    def test_command_line_comes_first(self):
        self.write("tensorls.toml", '[dialects]\ntorchscript = ["*.py"]\n')
        self.write("net.py", JAX_BRANCH)
        self.assertEqual(self.faults("--dialect", "jax-jit"), [JAX_FAULT])

    def test_unknown_name(self):
        self.write("tensorls.toml", '[dialects]\njit = ["*.py"]\n')
        self.write("net.py", JAX_BRANCH)
        self.assert_refused(self.tensorls("check"), "tensorls.toml:2", "`jit`")

    def test_server(self):
        self.write("tensorls.toml", '[dialects]\njax-jit = ["net.py"]\n')
        client = self.serve(PULL)
        uri = client.open("net.py", JAX_BRANCH)
        self.assertEqual([each["code"] for each in client.pull(uri)], ["traced-value"])
        self.assertIn("Compiled by jax.jit.", client.hover(uri, 1, 5))


class Hovers(ProjectTest):
    def hovers(self, source, *positions):
        client = self.serve()
        uri = client.open("net.py", source)
        return [client.hover(uri, *position) for position in positions]

    def test_all_that_is_reached(self):
        source = """import jax
def inner(x):
    return x * 2
def outer(x):
    return inner(x)
def eager(x):
    return x
eager(jax.jit(outer)(jax.numpy.ones(3)))
"""
        inner, tensor, outer, *eager = self.hovers(source, (1, 5), (2, 11), (3, 5), (5, 5), (6, 11))
        for hover in (inner, tensor, outer):
            self.assertIn("Compiled by jax.jit.", hover)
        self.assertIn("traced", tensor)
        for hover in eager:
            self.assertNotIn("Compiled", hover)

    def test_condition_in_a_graph(self):
        source = """import tensorflow as tf
@tf.function
def f(x):
    return x if x > 0 else -x
f(tf.constant(1.0))
"""
        [hover] = self.hovers(source, (3, 18))
        self.assertRegex(hover, r"(?s)Compiled by tf\.function\..*graph control flow")

    def test_exempt_method_of_a_scripted_module(self):
        source = """import torch
class Net(torch.nn.Module):
    def forward(self, x):
        return self.log(x)
    @torch.jit.ignore
    def log(self, x):
        return x
torch.jit.script(Net())(torch.ones(3))
"""
        compiled, ignored = self.hovers(source, (3, 24), (6, 15))
        self.assertIn("Compiled by torch.jit.script.", compiled)
        self.assertNotIn("Compiled", ignored)

    def test_script_types_and_members(self):
        source = """import torch
@torch.jit.script
def f(x, axis: int):
    y = x.add(1).float()
    return y.shape, x.dtype
def eager(x):
    return x.add(1)
eager(f(torch.ones(3), 0) and torch.ones(3))
"""
        axis, y, add, cast, shape, dtype, eager = self.hovers(
            source, (2, 10), (3, 4), (3, 11), (3, 18), (4, 14), (4, 23), (6, 14)
        )
        self.assertRegex(y, r"(?s)Tensor\[3\] float32.*TorchScript type: Tensor\.")
        self.assertIn("TorchScript type: int.", axis)
        self.assertIn("the operator aten::add.", add)
        self.assertIn("a cast to float32.", cast)
        self.assertIn("a property of Tensor.", shape)
        self.assertIn("TorchScript type: int.", dtype)
        self.assertNotIn("TorchScript", eager)

    def test_script_code_that_never_runs(self):
        source = """import torch, typing
class Pair(typing.NamedTuple):
    name: str
@torch.jit.script
def f(pair: Pair):
    if 1 > 2:
        print(pair.name)
"""
        [field] = self.hovers(source, (6, 20))
        self.assertRegex(field, r"(?s)TorchScript type: str\..*a field of the named tuple Pair\.")
