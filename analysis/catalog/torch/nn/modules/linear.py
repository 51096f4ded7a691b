import tensorls as tl
from torch._core import TORCH
from torch._plumbing import do_nothing

from .. import functional as F
from .._weights import new_weight
from .lazy import LazyModuleMixin
from .module import Module


class Identity(Module):
    @tl.forwards
    def forward(self, input):
        return input


def _new_matrix(rows, columns, placement):
    return new_weight((rows, columns), *placement)


def _bias_for(weight):
    return tl.like(weight, shape=tl.shape(weight)[:1])


class Linear(Module):
    @tl.forwards
    def __init__(self, in_features, out_features, bias=True, device=None, dtype=None):
        self.in_features = in_features
        self.out_features = out_features
        self.weight = _new_matrix(out_features, in_features, (device, dtype))
        self.bias = _bias_for(self.weight) if bias else None

    reset_parameters = do_nothing

    def forward(self, input):
        return tl.linear(TORCH, input, self.weight, self.bias)


class NonDynamicallyQuantizableLinear(Linear):
    pass


class LazyLinear(LazyModuleMixin, Linear):
    def __init__(self, out_features, bias=True, device=None, dtype=None):
        Linear.__init__(self, tl.some_size("in_features"), out_features, bias, device, dtype)

    def initialize_parameters(self, input):
        self.in_features = tl.size(input, -1)
        tl.update(self.weight, shape=(tl.size(self.weight, 0), self.in_features))


class Bilinear(Module):
    def __init__(self, in1_features, in2_features, out_features, bias=True, device=None, dtype=None):
        self.in1_features = in1_features
        self.in2_features = in2_features
        self.out_features = out_features
        self.weight = new_weight((out_features, in1_features, in2_features), device, dtype)
        self.bias = new_weight((out_features,), device, dtype) if bias else None

    reset_parameters = do_nothing

    def forward(self, input1, input2):
        return F.bilinear(input1, input2, self.weight, self.bias)
