"""Layers that take a list of tensors."""

import tensorls as tl

from .._core import KERAS as _K
from ._base import BuiltIn as _BuiltIn


class _Merge(_BuiltIn):
    def _parts(self, inputs):
        if tl.is_tensor(inputs):
            tl.fail("invalid-argument", "this layer takes a list of tensors, not {}", inputs)
        return _K.operands(inputs)

    def call(self, inputs):
        parts = self._parts(inputs)
        if not tl.is_exact(parts) or not all([tl.is_exact(tl.shape(x)) for x in parts]):
            return _K.new(tl.unknown(), self._dtype(tl.promote(_K, *parts)), *parts)
        # Missing axes are added after the batch axis.
        rank = max([tl.rank(x) for x in parts])
        shapes = [tl.shape(x)[:1] + (1,) * (rank - tl.rank(x)) + tl.shape(x)[1:] for x in parts]
        return _K.new(tl.broadcast(*shapes), self._dtype(tl.promote(_K, *parts)), *parts)

    def _dtype(self, dtype):
        return dtype


class Add(_Merge): ...
class Maximum(_Merge): ...
class Minimum(_Merge): ...
class Multiply(_Merge): ...


class Subtract(_Merge):
    def _parts(self, inputs):
        parts = super()._parts(inputs)
        tl.require(len(parts) == 2, "invalid-argument", "takes exactly 2 tensors, but got {}", len(parts))
        return parts


class Average(_Merge):
    def _dtype(self, dtype):
        return dtype if tl.certainly(tl.dtype_kind(dtype) == "float") else tl.unknown()


class Concatenate(_Merge):
    def __init__(self, axis=-1, **options):
        super().__init__(**options)
        self.axis = axis

    def call(self, inputs):
        return tl.concatenate(_K, self._parts(inputs), self.axis)


class Dot(_Merge):
    def __init__(self, axes, normalize=False, **options):
        super().__init__(**options)
        self.axes = axes

    def call(self, inputs):
        x, y = self._parts(inputs)
        left, right = tl.ints(self.axes, 2)
        tl.same_size(tl.size(x, left), tl.size(y, right), "the axes of the product differ: {} and {}")
        rest = tl.without_axis(x, left)[1:] + tl.without_axis(y, right)[1:]
        return _K.new(tl.shape(x)[:1] + (rest or (1,)), tl.promote(_K, x, y), x, y)


def _functional(layer):
    return lambda inputs, **options: layer(**options)(inputs)


add = _functional(Add)
average = _functional(Average)
maximum = _functional(Maximum)
minimum = _functional(Minimum)
multiply = _functional(Multiply)
subtract = _functional(Subtract)


def concatenate(inputs, axis=-1, **options):
    return Concatenate(axis, **options)(inputs)


def dot(inputs, axes=-1, **options):
    return Dot(axes, **options)(inputs)
