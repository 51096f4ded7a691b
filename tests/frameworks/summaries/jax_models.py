import equinox as eqx
import jax
import jax.numpy as jnp
from flax import linen, nnx

UNCOUNTED = {"object_cell_model", "tree_cell_model"}
key = jax.random.key(0)
tokens = jnp.ones((2, 5), jnp.int32)


def real_count(model):
    if isinstance(model, linen.Module):
        tree = jax.eval_shape(model.init, key, tokens)["params"]
    else:
        is_nnx = isinstance(model, nnx.Module)
        tree = nnx.state(model, nnx.Param) if is_nnx else eqx.filter(model, eqx.is_inexact_array)
    return sum(leaf.size for leaf in jax.tree.leaves(tree))


class Block(linen.Module):
    def setup(self):
        self.dense = linen.Dense(8)

    def __call__(self, x):
        return self.dense(self.dense(x))


class Compact(linen.Module):
    @linen.compact
    def __call__(self, x):
        x = linen.Embed(20, 8)(x) * self.param("gain", linen.initializers.ones, (8,))
        x = linen.MultiHeadDotProductAttention(2)(linen.LayerNorm()(Block()(x)))
        x = linen.BatchNorm(use_running_average=True)(linen.Conv(6, (3,))(x))
        x = linen.RNN(linen.LSTMCell(4))(x)
        return linen.DenseGeneral((2, 3))(linen.RMSNorm()(linen.GroupNorm(2)(x)))


class Objects(nnx.Module):
    def __init__(self, rngs):
        self.first = self.again = nnx.Linear(3, 4, rngs=rngs)
        self.conv = nnx.Conv(4, 6, (3, 3), rngs=rngs)
        self.norms = nnx.List([nnx.BatchNorm(6, rngs=rngs), nnx.LayerNorm(6, rngs=rngs)])
        self.embed = nnx.Embed(9, 4, rngs=rngs)
        self.attention = nnx.MultiHeadAttention(2, 8, decode=False, rngs=rngs)
        self.dropout = nnx.Dropout(0.1, rngs=rngs)
        self.gain = nnx.Param(jnp.ones(5))


class Tree(eqx.Module):
    layers: list
    gain: jax.Array
    steps: jax.Array

    def __init__(self):
        twice = eqx.nn.Linear(3, 3, key=key)
        self.layers = [
            twice,
            twice,
            eqx.nn.Conv2d(2, 4, 3, key=key),
            eqx.nn.MLP(3, 2, 8, 2, key=key),
            eqx.nn.LayerNorm(6),
            eqx.nn.Embedding(9, 4, key=key),
            eqx.nn.MultiheadAttention(2, 8, key=key),
            eqx.nn.LSTMCell(3, 5, key=key),
            jax.nn.relu,
        ]
        self.gain, self.steps = jnp.ones(5), jnp.arange(3)


compact_model = Compact()
compact_model.init(key, tokens)
objects_model = Objects(nnx.Rngs(0))
tree_model = Tree()
object_cell_model = nnx.Sequential(nnx.GRUCell(3, 5, rngs=nnx.Rngs(0)))
tree_cell_model = eqx.nn.Sequential([eqx.nn.GRUCell(3, 5, key=key)])
