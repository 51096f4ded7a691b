import tensorls as tl

from .. import functional as F
from .layers import Layer, _Applied


class ReLU(_Applied):
    _function = F.relu


class ReLU6(_Applied):
    _function = F.relu6


class LeakyReLU(_Applied):
    _function = F.leaky_relu


class ELU(_Applied):
    _function = F.elu


class CELU(_Applied):
    _function = F.celu


class SELU(_Applied):
    _function = F.selu


class GELU(_Applied):
    _function = F.gelu


class Silu(_Applied):
    _function = F.silu


class Swish(_Applied):
    _function = F.swish


class Mish(_Applied):
    _function = F.mish


class RReLU(_Applied):
    _function = F.rrelu


class Hardshrink(_Applied):
    _function = F.hardshrink


class Softshrink(_Applied):
    _function = F.softshrink


class Tanhshrink(_Applied):
    _function = F.tanhshrink


class Hardtanh(_Applied):
    _function = F.hardtanh


class Hardsigmoid(_Applied):
    _function = F.hardsigmoid


class Hardswish(_Applied):
    _function = F.hardswish


class ThresholdedReLU(_Applied):
    _function = F.thresholded_relu


class Softplus(_Applied):
    _function = F.softplus


class Softsign(_Applied):
    _function = F.softsign


class LogSigmoid(_Applied):
    _function = F.log_sigmoid


class Sigmoid(_Applied):
    _function = F.sigmoid


class Tanh(_Applied):
    _function = F.tanh


class Softmax2D(_Applied):
    _function = F.relu


class GLU(_Applied):
    _function = F.glu


class Maxout(_Applied):
    _function = F.maxout


class Softmax(Layer):
    @tl.aliases(dim="axis")
    def __init__(self, axis=-1, name=None):
        self._axis = axis

    def forward(self, x):
        return F.softmax(x, self._axis)


class LogSoftmax(Layer):
    __init__, forward = Softmax.__init__, Softmax.forward


class PReLU(Layer):
    def __init__(
        self, num_parameters=1, init=0.25, weight_attr=None, data_format="NCHW", name=None, **options
    ):
        self._weight, self._data_format = self.create_parameter([num_parameters]), data_format

    def forward(self, x):
        return F.prelu(x, self._weight, self._data_format)


SiLU = Silu
