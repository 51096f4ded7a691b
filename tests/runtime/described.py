"""What every framework's tensors must show. The framework's tests and the GPU's both use it."""

import base64
import struct
import zlib

from evaluating import figures, values

ARRAYS = """\
mixed = make(np.array([1, 2, 6, np.nan, np.inf], "float32"))
empty = make(np.zeros((0, 3), "float32"))
flags = make(np.eye(2, dtype=bool))
waves = make(np.array([3 + 4j, 1j], "complex64"))
whole = make(np.array([0, 0, 1, 3], "int32"))
vast = make(np.array([3e38, -3e38], "float32"))
stack = make(np.arange(2 * 10 * 12, dtype="float32").reshape(2, 10, 12))
photo = make(np.zeros((3, 8, 9), "float32") + np.float32([1, 0.5, 0])[:, None, None])
large = make(np.arange(2500 * 1000, dtype="float32").reshape(2500, 1000))
both = {"pair": (whole, 7)}
"""


def first_pixels(image):
    data = base64.b64decode(image["png"])
    return struct.unpack(">II", data[16:24]), zlib.decompress(data[41:-16])[1:4].hex()


def check_descriptions(test, prelude, device="cpu", **more):
    """The prelude defines `make`, which turns a NumPy array into a tensor, and may bind more values."""
    answer = test.evaluate(f"import numpy as np\n{prelude}\n{ARRAYS}", slices={"stack": [1]}, **more)
    shown = values(answer)
    mixed, stack, large = shown["mixed"], shown["stack"], shown["large"]
    test.assertEqual(figures(mixed), [1, 6, 3, 2.1602, 1, 1])
    test.assertEqual(figures(mixed, "shape dtype device bytes"), [[5], "float32", device, 20])
    test.assertEqual(mixed["corner"]["rows"], [[1, 2, 6, "nan", "inf"]])
    test.assertEqual(answer["first_nan"], {"line": mixed["line"], "name": "mixed"})
    test.assertEqual(figures(shown["empty"]), [None, None, None, None, 0, 0])
    test.assertEqual(figures(shown["flags"]), [0, 1, 0.5, 0.5, 0, 0])
    test.assertEqual(figures(shown["waves"]), [1, 5, 3, 2, 0, 0])
    test.assertEqual(shown["waves"]["corner"]["rows"], [["3+4j", "0+1j"]])
    test.assertEqual(shown["whole"]["histogram"], {"min": 0, "max": 3, "counts": [2, 1, 0, 1]})
    test.assertAlmostEqual(shown["vast"]["std"] / 3e38, 1, 5)
    test.assertEqual(stack["slice"], {"index": [1], "sizes": [2]})
    test.assertEqual(stack["corner"]["rows"][1], list(range(132, 140)))
    test.assertEqual(figures(stack["image"], "kind slice min max"), ["heatmap", "[1, :, :]", 120, 239])
    test.assertEqual(first_pixels(shown["photo"]["image"]), ((9, 8), "ff8000"))
    test.assertAlmostEqual(large["mean"] / 1249999.5, 1, 4)
    test.assertAlmostEqual(large["std"] / (2.5e6 / 12**0.5), 1, 4)
    test.assertEqual(sum(large["histogram"]["counts"]), 2_500_000)
    test.assertEqual(first_pixels(large["image"])[0], (125, 125))
    item = shown["both"]["items"][0]["items"][0]
    test.assertEqual(figures(item, "name max"), ["both['pair'][0]", 3])
    return shown


def check_kinds(test, shown):
    """`half` is bfloat16 ones, `sparse` the identity of size 4, and `layer` is dense from 2 to 3."""
    test.assertEqual(figures(shown["half"], "dtype mean"), ["bfloat16", 1])
    test.assertEqual(shown["half"]["corner"]["rows"], [[1, 1]])
    test.assertEqual(figures(shown["sparse"], "shape min max mean"), [[4, 4], 0, 1, 0.25])
    test.assertEqual(
        figures(shown["layer"], "kind parameters trainable bytes length"), ["module", 9, 9, 36, 2]
    )


TORCH = """\
import torch
make = torch.tensor
half = torch.ones(2, dtype=torch.bfloat16)
sparse = torch.eye(4).to_sparse_csr()
layer = torch.nn.Linear(2, 3)
thin = torch.sparse_coo_tensor([[0], [1]], [-5.0], (10**6, 10**6))
peak = torch.eye(3).max(0)"""
JAX = """\
import jax, jax.numpy as jnp
from jax.experimental.sparse import BCOO
make = jnp.asarray
half = jnp.ones(2, jnp.bfloat16)
sparse = BCOO.fromdense(jnp.eye(4))"""
TENSORFLOW = """\
import tensorflow as tf
make = tf.identity
half = tf.ones(2, tf.bfloat16)
sparse = tf.sparse.eye(4)
layer = tf.keras.layers.Dense(3)
layer.build((1, 2))
ragged = tf.ragged.constant([[1, 2], [6]])"""
PADDLE = """\
import paddle
make = paddle.to_tensor
half = paddle.ones([2]).astype("bfloat16")
sparse = paddle.eye(4).to_sparse_coo(2)
layer = paddle.nn.Linear(2, 3)"""
