"""Dense layers, and those that keep the shape of their input."""

import tensorls as tl
from tensorflow._shapes import opened as _opened

from .. import activations as _activations
from .._core import operand as _operand
from ._base import BuiltIn as _BuiltIn
from ._base import Layer


class Dense(_BuiltIn):
    def __init__(self, units, activation=None, use_bias=True, *arguments, **options):
        super().__init__(**options)
        self.units, self.activation, self.use_bias = units, _activations.get(activation), use_bias

    def _make_weights(self, x):
        self.kernel = self.add_weight((self._closed(x, -1), tl.as_int(self.units, "units")))
        self.bias = self.add_weight(tl.shape(self.kernel)[1:]) if self.use_bias else None

    def call(self, inputs, training=None):
        x = self._input(inputs, 2)
        self._require_size(x, -1, tl.size(self.kernel, 0))
        return self.activation(self._output(tl.with_size(x, -1, tl.size(self.kernel, 1)), x))


class EinsumDense(_BuiltIn):
    _hides_weights = True

    def __init__(self, equation, output_shape, activation=None, bias_axes=None, *arguments, **options):
        super().__init__(**options)
        self.equation, self._sizes = equation, _opened(output_shape)

    def call(self, inputs, training=None):
        x = self._input(inputs)
        if not tl.is_constant(self.equation) or "..." in self.equation:
            return self._output(tl.unknown(), x)
        given, wanted = self.equation.split(",")[0].strip(), self.equation.split("->")[1].strip()
        shape = tl.require_rank(x, len(given))
        sizes = [shape[given.index(letter)] if letter in given else size for letter, size in zip(wanted, shape[:1] + self._sizes)]
        return self._output(tuple(sizes), x)


class Embedding(_BuiltIn):
    def __init__(self, input_dim, output_dim, embeddings_initializer="uniform", embeddings_regularizer=None,
                 embeddings_constraint=None, mask_zero=False, *arguments, **options):
        super().__init__(**options)
        self.input_dim, self.output_dim, self.mask_zero = input_dim, output_dim, mask_zero

    def build(self, input_shape=None):
        self._settle(None)

    def _make_weights(self, x):
        self.embeddings = self.add_weight((self.input_dim, self.output_dim))

    def call(self, inputs):
        x = self._input(inputs)
        return self._output(tl.shape(x) + tl.shape(self.embeddings)[1:], x)

    def compute_mask(self, inputs, mask=None):
        return inputs != 0 if self.mask_zero else None


class Lambda(Layer):
    def __init__(self, function, output_shape=None, mask=None, arguments=None, **options):
        super().__init__(**options)
        self._function, self.arguments = function, arguments or {}

    def call(self, inputs, mask=None, training=False):
        return self._function(inputs, **self.arguments)


class Identity(_BuiltIn):
    def call(self, inputs):
        return inputs


class Activation(_BuiltIn):
    def __init__(self, activation, **options):
        super().__init__(**options)
        self.activation = _activations.get(activation)

    def call(self, inputs):
        return self.activation(inputs)


class _Keeping(_BuiltIn):
    """Its settings do not bear on the shape. What becomes of integers depends on them."""

    _ranks = (0, None)

    def __init__(self, *arguments, **options):
        super().__init__(**options)

    def call(self, inputs, training=None, mask=None):
        x = self._input(inputs, *self._ranks)
        is_computed = tl.certainly(tl.dtype(x) == self.compute_dtype)
        return tl.like(x, contents=None, dtype=tl.dtype(x) if is_computed else tl.unknown())


class ActivityRegularization(_Keeping): ...
class AlphaDropout(_Keeping): ...
class Dropout(_Keeping): ...
class ELU(_Keeping): ...
class GaussianDropout(_Keeping): ...
class GaussianNoise(_Keeping): ...
class LeakyReLU(_Keeping): ...
class Masking(_Keeping): ...
class PReLU(_Keeping): _hides_weights = True
class ReLU(_Keeping): ...
class Softmax(_Keeping): ...
class SpatialDropout1D(_Keeping): _ranks = (3, 3)
class SpatialDropout2D(_Keeping): _ranks = (4, 4)
class SpatialDropout3D(_Keeping): _ranks = (5, 5)
class UnitNormalization(_Keeping): ...


class _Normalizing(_BuiltIn):
    def __init__(self, axis, center, scale, options):
        super().__init__(**options)
        self.axis, self.center, self.scale = axis, center, scale

    def _make_weights(self, x):
        self._axes = tl.axes(x, self.axis) if isinstance(self.axis, (tuple, list)) else (self.axis,)
        self._sizes = tl.map_items(lambda axis: tl.size(x, axis), self._axes)
        self.gamma = self.add_weight(self._sizes) if self.scale else None
        self.beta = self.add_weight(self._sizes) if self.center else None

    def call(self, inputs, training=None, mask=None):
        x = self._input(inputs, 1)
        for axis, size in zip(self._axes, self._sizes):
            if (self.scale or self.center) and tl.certainly(size != 1) and tl.certainly(tl.size(x, axis) != 1):
                self._require_size(x, axis, size)
        return self._output(tl.shape(x), x)


class BatchNormalization(_Normalizing):
    def __init__(self, axis=-1, momentum=0.99, epsilon=0.001, center=True, scale=True, *arguments, **options):
        super().__init__(axis, center, scale, options)

    def _make_weights(self, x):
        super()._make_weights(x)
        self.moving_mean = self.add_weight(self._sizes, trainable=False)
        self.moving_variance = self.add_weight(self._sizes, trainable=False)


class LayerNormalization(_Normalizing):
    def __init__(self, axis=-1, epsilon=0.001, center=True, scale=True, *arguments, **options):
        super().__init__(axis, center, scale, options)


class RMSNormalization(_Normalizing):
    def __init__(self, axis=-1, epsilon=1e-06, **options):
        super().__init__(axis, False, True, options)

    def _output(self, shape, x):
        return tl.like(x, shape=shape)


class GroupNormalization(_Normalizing):
    def __init__(self, groups=32, axis=-1, epsilon=0.001, center=True, scale=True, *arguments, **options):
        super().__init__(axis, center, scale, options)
        self.groups = groups

    def _make_weights(self, x):
        channels = tl.size(x, self.axis)
        tl.require(self.groups == -1 or channels % self.groups == 0, "shape-mismatch",
                   "{} channels do not divide into {} groups", channels, self.groups)
        super()._make_weights(x)


class Wrapper(_BuiltIn):
    def __init__(self, layer, *arguments, **options):
        super().__init__(**options)
        self.layer = layer


class SpectralNormalization(Wrapper):
    _hides_weights = True

    def call(self, inputs, training=False):
        return self.layer(inputs)


class TimeDistributed(Wrapper):
    def call(self, inputs, training=None, mask=None):
        x = self._input(inputs, 3)
        step = _operand(self.layer(tl.like(x, shape=tl.without_axis(x, 1))))
        return tl.like(step, shape=tl.with_axis(step, 1, tl.size(x, 1)))
