"""Checks completion, documentation and written annotations against an installed framework."""

import inspect
import sys
import unittest

from editing import CAPABILITIES, MARK, EditingTest

FRAMEWORK = sys.argv.pop(1)
# A program that makes `x`, and names whose hover must hold the first line of prose of their real docstring.
PROGRAMS = {
    "torch": [
        (
            "import torch\nimport torch.nn.functional as F\nx = torch.ones(2, 3)\n",
            "x.view x.T x.backward torch.cat torch.einsum F.conv2d F.max_pool2d torch.nn.Conv2d torch.linalg.det",
        ),
        ("import numpy as np\nx = np.ones((2, 3))\n", "x.tolist x.shape np.zeros np.stack"),
    ],
    "jax": [
        (
            "import jax\nimport jax.numpy as jnp\nfrom flax import linen\nx = jnp.ones((2, 3))\n",
            "x.reshape jnp.stack jax.vmap linen.Dense",
        )
    ],
    "tensorflow": [
        (
            "import tensorflow as tf\nx = tf.ones((2, 3))\n",
            "x.ref tf.reshape tf.nn.softmax tf.keras.layers.Flatten",
        )
    ],
    "paddle": [("import paddle\nx = paddle.ones([2, 3])\n", "x.reshape paddle.concat paddle.nn.Flatten")],
}
# Paddle's stub gives every tensor the members of a parameter.
DECLARED_BY_STUB = {"from_tensor", "initialize", "set_init_func", "trainable"}
LAYERS = """\
import torch
from torch import nn
WIDTH = 6
class Attention(nn.Module):
    def __init__(self, width=WIDTH, heads=2, pooled=False):
        super().__init__()
        self.heads, self.qkv = heads, nn.Linear(width, 3 * width)
        self.pool = nn.AvgPool1d(2) if pooled else nn.Identity()
    def forward(self, x, mask=None):
        B, T, C = x.shape
        q, k, v = self.qkv(x).view(B, T, 3, self.heads, C // self.heads).permute(2, 0, 3, 1, 4)
        return (q @ k.mT).softmax(-1), self.pool(x)
    def project(self, x):
        return self.qkv(x)
def halve(images, stride=2):
    return nn.functional.max_pool2d(images, 2), images.flatten(1)[:, ::stride]
def pad(tokens):
    return torch.cat([tokens, tokens.new_zeros(len(tokens), 1)], 1)
Attention()(torch.ones(2, 5, 6))
halve(torch.ones(1, 3, 8, 8))
pad(torch.ones(2, 5).long())
"""
# Calls unlike those that the server saw.
OTHER_CALLS = """\
check(Attention(8, 4, pooled=True).forward, torch.ones(3, 7, 8), None)
check(Attention(4, 1).project, torch.ones(3, 1, 2, 4))
check(halve, torch.ones(4, 2, 7, 10).half(), 3)
check(pad, torch.ones(1, 9).int())
"""


def words(text):
    return "".join(letter for letter in text if letter.isalnum())


class Installed(EditingTest):
    def setUp(self):
        super().setUp()
        self.client = self.serve(CAPABILITIES, initializationOptions={"python": sys.executable})

    def test_members_and_documentation(self):
        for program, names in PROGRAMS[FRAMEWORK]:
            real = {}
            exec(program, real)
            offered = {item["label"] for item in self.ask("completion", f"{program}x.{MARK}")}
            members = {name for name in dir(real["x"]) if not name.startswith("_")}
            with self.subTest(program):
                self.assertLessEqual(offered - members, DECLARED_BY_STUB)
                self.assertGreater(len(offered), 0.6 * len(members), members - offered)
            for name in names.split():
                owner, _, member = name.rpartition(".")
                documented = getattr(type(real["x"]), member) if owner == "x" else eval(name, real)
                lines = [line.strip() for line in documented.__doc__.splitlines()]
                prose = next(line for line in lines if line[:1].isupper() and member + "(" not in line)
                with self.subTest(name):
                    hover = self.hover(f"{program}{owner}.{MARK}{member}\n")
                    self.assertIn(words(prose.partition(":")[0]), words(hover))

    def check_annotations(self, function, *arguments):
        from jaxtyping import jaxtyped

        signature = inspect.signature(function)
        annotations = [parameter.annotation for parameter in signature.parameters.values()]
        result = function(*arguments)
        pairs = list(zip(arguments, annotations, strict=True))
        if isinstance(result, tuple):
            pairs += zip(result, signature.return_annotation.__args__, strict=True)
        else:
            pairs.append((result, signature.return_annotation))
        self.assertNotIn(signature.empty, (annotations[0], signature.return_annotation))
        with jaxtyped("context"):
            for value, annotation in pairs:
                self.assertTrue(annotation is signature.empty or isinstance(value, annotation), signature)

    if FRAMEWORK == "torch":

        def test_annotations_hold_for_other_callers(self):
            text = LAYERS
            for name in ("forward", "project", "halve", "pad"):
                text = self.annotated(text.replace(f"def {name}", f"def {MARK}{name}"))
            exec(text + OTHER_CALLS, {"check": self.check_annotations})


if __name__ == "__main__":
    unittest.main()
