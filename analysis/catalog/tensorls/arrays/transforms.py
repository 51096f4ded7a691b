"""The `fft` module."""

import tensorls as tl
from tensorls.fourier import FROM_HALF, TO_HALF, WHOLE, transformed
from tensorls.framework import real_dtype
from tensorls.shapes import size_of

from .base import ORDERED, ArrayBase


class Transforms(ArrayBase):
    def _transform(self, a, sizes, axes, form, out):
        x = self.operand(a)
        if form == TO_HALF:
            tl.require_dtype(x, ORDERED)
        dtype = real_dtype(self.averaged(tl.dtype(x))) if form == FROM_HALF else self.complex_of(tl.dtype(x))
        if tl.certainly(dtype == "float16") and not tl.certainly(len(tl.axes(x, axes)) == 1):
            dtype = "float32" if sizes is None else tl.unknown()
        return self.finish(self.new(transformed(x, sizes, axes, form), dtype, x), out)

    def fft(self, a, n=None, axis=-1, norm=None, out=None):
        return self._transform(a, (n,), (axis,), WHOLE, out)

    def rfft(self, a, n=None, axis=-1, norm=None, out=None):
        return self._transform(a, (n,), (axis,), TO_HALF, out)

    def irfft(self, a, n=None, axis=-1, norm=None, out=None):
        return self._transform(a, (n,), (axis,), FROM_HALF, out)

    def fft2(self, a, s=None, axes=(-2, -1), norm=None, out=None):
        return self._transform(a, s, axes, WHOLE, out)

    def rfft2(self, a, s=None, axes=(-2, -1), norm=None, out=None):
        return self._transform(a, s, axes, TO_HALF, out)

    def irfft2(self, a, s=None, axes=(-2, -1), norm=None, out=None):
        return self._transform(a, s, axes, FROM_HALF, out)

    def fftn(self, a, s=None, axes=None, norm=None, out=None):
        return self._transform(a, s, axes, WHOLE, out)

    def rfftn(self, a, s=None, axes=None, norm=None, out=None):
        return self._transform(a, s, axes, TO_HALF, out)

    def irfftn(self, a, s=None, axes=None, norm=None, out=None):
        return self._transform(a, s, axes, FROM_HALF, out)

    def fftshift(self, x, axes=None):
        return self.roll(x, 0, axes)

    def fftfreq(self, n, d=1.0, *, dtype=None, device=None):
        return self.new((size_of(n),), self.dtype_of(dtype, self.default_float))

    def rfftfreq(self, n, d=1.0, *, dtype=None, device=None):
        return self.fftfreq(tl.as_int(n) // 2 + 1, dtype=dtype)
