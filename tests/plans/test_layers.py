"""Layers and inputs that are invented for each framework."""

import os
from pathlib import Path

from previewing import PreviewTest

ENVIRONMENTS = Path(os.environ.get("TENSORLS_ENVS", Path.home() / ".cache/tensorls/envs"))


class Layers(PreviewTest):
    def shape(self, environment, text):
        self.python = ENVIRONMENTS / environment / "bin/python"
        return self.values(self.preview(text))["y"]["shape"]

    def test_torch_with_settings_and_an_embedding(self):
        text = """
            from dataclasses import dataclass
            from torch import nn
            @dataclass
            class Config:
                vocab_size: int = 5
                n_embd: int = 4096
                n_layer: int = 80
            class Model(nn.Module):
                def __init__(self, config):
                    super().__init__()
                    self.table = nn.Embedding(config.vocab_size, config.n_embd)
                    self.layers = nn.Sequential(*(nn.Linear(config.n_embd, config.n_embd) for _ in range(config.n_layer)))
                def forward(self, idx):
                    y = self.layers(self.table(idx))  # here
        """
        self.assertEqual(self.shape("torch", text), [2, 8, 256])

    def test_like_inputs_change_together_where_analysis_loses_track(self):
        text = """
            from torch import nn
            class Model(nn.Module):
                def __init__(self):
                    super().__init__()
                    self.look_up = eval("nn.Embedding(100, 4)")
                def forward(self, source, other):
                    y = self.look_up(source) + self.look_up(other)  # here
        """
        self.assertEqual(self.shape("torch", text), [2, 8, 4])

    def test_numpy(self):
        text = """
            import numpy as np
            def gram(x):
                y = x @ np.transpose(x)  # here
        """
        self.assertEqual(self.shape("torch", text), [2, 2])

    def test_flax_linen(self):
        text = """
            import flax.linen as nn
            class Net(nn.Module):
                features: int
                @nn.compact
                def __call__(self, x):
                    y = nn.Dense(self.features + 1)(x)  # here
        """
        self.assertEqual(self.shape("jax", text), [2, 33])

    def test_flax_nnx(self):
        text = """
            from flax import nnx
            class Net(nnx.Module):
                def __init__(self, *, rngs: nnx.Rngs):
                    self.out = nnx.Linear(5, 3, rngs=rngs)
                def __call__(self, x):
                    y = self.out(x)  # here
        """
        self.assertEqual(self.shape("jax", text), [2, 3])

    def test_equinox(self):
        text = """
            import equinox as eqx
            class Net(eqx.Module):
                out: eqx.nn.Linear
                def __init__(self, key):
                    self.out = eqx.nn.Linear(5, 3, key=key)
                def __call__(self, x):
                    y = self.out(x)  # here
        """
        self.assertEqual(self.shape("jax", text), [3])

    def test_keras(self):
        text = """
            import keras
            class Net(keras.Model):
                def __init__(self, units):
                    super().__init__()
                    self.conv = keras.layers.Conv2D(units, 3)
                def call(self, x):
                    y = self.conv(x)  # here
                    return y
        """
        self.assertEqual(self.shape("tensorflow", text), [2, 30, 30, 32])

    def test_an_arm_that_only_the_graph_holds(self):
        text = """
            import tensorflow as tf
            @tf.function
            def pick(x):
                if tf.reduce_sum(x) > 0:
                    y = x
                else:
                    y = x[:1]  # here
                return y
            pick(tf.ones((3, 7)))
        """
        self.assertEqual(self.shape("tensorflow", text), [1, 7])

    def test_paddle(self):
        text = """
            import paddle
            class Net(paddle.nn.Layer):
                def __init__(self):
                    super().__init__()
                    self.out = paddle.nn.Linear(5, 3)
                def forward(self, x):
                    y = self.out(x)  # here
        """
        self.assertEqual(self.shape("paddle", text), [2, 3])
