"""Layers that rearrange, pad, crop or repeat their input."""

import tensorls as tl
from tensorls.shapes import is_sequence as _is_sequence

from .._core import KERAS as _K
from ._base import BuiltIn as _BuiltIn
from ._convolution import _Spatial


class Flatten(_BuiltIn):
    def __init__(self, data_format=None, **options):
        super().__init__(**options)

    def call(self, inputs):
        x = self._input(inputs, 1)
        return tl.like(x, shape=(tl.size(x, 0), tl.numel(tl.shape(x)[1:])))


class Reshape(_BuiltIn):
    def __init__(self, target_shape, **options):
        super().__init__(**options)
        self.target_shape = tuple(target_shape)

    def call(self, inputs):
        x = self._input(inputs, 1)
        sample = tl.reshape(_K, tl.like(x, shape=tl.shape(x)[1:]), tl.as_shape(self.target_shape, -1))
        return tl.like(x, shape=tl.shape(x)[:1] + tl.shape(sample))


class Permute(_BuiltIn):
    def __init__(self, dims, **options):
        super().__init__(**options)
        self.dims = tuple(dims)

    def call(self, inputs):
        return tl.permute(_K, self._input(inputs), (0,) + self.dims)


class RepeatVector(_BuiltIn):
    def __init__(self, n, **options):
        super().__init__(**options)
        self.n = n

    def call(self, inputs):
        x = self._input(inputs, 2, 2)
        return tl.like(x, shape=tl.with_axis(x, 1, tl.as_int(self.n)))


class _Resizing(_Spatial):
    def call(self, inputs):
        x, first = self._images(inputs), 1 if self._channel_axis == -1 else 2
        shape = tl.shape(x)
        sizes = tuple([self._resized(size, amount) for size, amount in zip(shape[first:], self._amounts)])
        return tl.like(x, shape=shape[:first] + sizes + shape[first + self.rank:])

    def _margins(self, amounts):
        """The total for each axis of an int, one int for each axis, or pairs."""
        if tl.is_unknown(amounts):
            return tuple([tl.some_size() for _ in range(self.rank)])
        if self.rank == 1 or not _is_sequence(amounts):
            amounts = (amounts,) * self.rank
        tl.require(len(amounts) == self.rank, "invalid-argument", "{} amounts are given for {} axes", len(amounts), self.rank)
        return tuple([sum(tl.ints(amounts[axis], 2)) for axis in range(self.rank)])


class _ZeroPadding(_Resizing):
    def __init__(self, padding=1, data_format=None, **options):
        super().__init__(**options)
        self._set_format(data_format)
        self._amounts = self._margins(padding)

    def _resized(self, size, amount):
        return size + amount


class _Cropping(_Resizing):
    def __init__(self, cropping=None, data_format=None, **options):
        super().__init__(**options)
        self._set_format("channels_last" if self.rank == 1 else data_format)
        self._amounts = self._margins((0 if self.rank == 2 else 1) if cropping is None else cropping)

    def _resized(self, size, amount):
        tl.require(size >= amount, "shape-mismatch", "cannot crop {} from a size of {}", amount, size)
        return size - amount


class _UpSampling(_Resizing):
    def __init__(self, size=2, data_format=None, interpolation="nearest", **options):
        super().__init__(**options)
        self._set_format("channels_last" if self.rank == 1 else data_format)
        self._amounts = tl.ints(size, self.rank, "size")

    def _resized(self, size, amount):
        return size * amount


class ZeroPadding1D(_ZeroPadding): rank = 1
class ZeroPadding2D(_ZeroPadding): rank = 2
class ZeroPadding3D(_ZeroPadding): rank = 3
class Cropping1D(_Cropping): rank = 1
class Cropping2D(_Cropping): rank = 2
class Cropping3D(_Cropping): rank = 3
class UpSampling1D(_UpSampling): rank = 1
class UpSampling2D(_UpSampling): rank = 2
class UpSampling3D(_UpSampling): rank = 3
