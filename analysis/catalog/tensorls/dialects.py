"""What `--dialect` does with a file's models and functions: it gives them to the real wrapper."""

import tensorls as tl
from tensorls.framework import Framework
from tensorls.shapes import any_shape
from tensorls.tracing import is_exempt, mark_compiled


class Dialect:
    package = None

    def framework(self):
        return tl.import_module(self.package).__framework__

    def tensor(self):
        return Framework.invent(self.framework(), any_shape(), "")

    def layers(self, value):
        """A model and the layers known to be in it. Empty for anything else."""
        return ()

    @tl.forwards
    def check(self, target, /, *args, **kwargs):
        if not is_exempt(target):
            self.compile(target, args, kwargs)


class _Torch(Dialect):
    package = "torch"

    def layers(self, value):
        from torch.nn import Module
        return tuple(value.modules()) if isinstance(value, Module) else ()


class TorchScript(_Torch):
    def compile(self, target, args, kwargs):
        import torch
        torch.jit.script(target)


class TorchCompile(_Torch):
    def compile(self, target, args, kwargs):
        import torch
        torch.compile(target)(*args, **kwargs)


class TorchExport(_Torch):
    def compile(self, target, args, kwargs):
        import torch
        if not isinstance(target, torch.nn.Module):
            function, target = target, torch.nn.Module()
            target.forward = mark_compiled(function, "torch.export")
        torch.export.export(target, args, kwargs)


class TfFunction(Dialect):
    package = "tensorflow"

    def layers(self, value):
        import keras
        import tensorflow as tf
        return (value,) if isinstance(value, (tf.Module, keras.layers.Layer)) else ()

    def compile(self, target, args, kwargs):
        import tensorflow as tf
        tf.function(target)(*args, **kwargs)


class JaxJit(Dialect):
    package = "jax"

    def layers(self, value):
        import equinox
        from flax import linen, nnx
        return (value,) if isinstance(value, (linen.Module, nnx.Module, equinox.Module)) else ()

    def compile(self, target, args, kwargs):
        import jax
        from flax import linen
        if isinstance(target, linen.Module):
            mark_compiled(target, "jax.jit")
            target, args = target.init, (jax.random.key(0), *args)
        jax.jit(target)(*args, **kwargs)


class PaddleToStatic(Dialect):
    package = "paddle"

    def layers(self, value):
        from paddle.nn import Layer
        return (value, *value.sublayers()) if isinstance(value, Layer) else ()

    def compile(self, target, args, kwargs):
        import paddle
        paddle.jit.to_static(target, full_graph=True)(*args, **kwargs)


DIALECTS = {
    "torchscript": TorchScript(),
    "torch-compile": TorchCompile(),
    "torch-export": TorchExport(),
    "tf-function": TfFunction(),
    "jax-jit": JaxJit(),
    "paddle-to-static": PaddleToStatic(),
}
