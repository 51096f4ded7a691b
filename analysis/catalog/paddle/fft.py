import tensorls as tl
from tensorls.fourier import FROM_HALF, TO_HALF, WHOLE, transformed
from tensorls.framework import complex_dtype, real_dtype

from ._core import PADDLE, fresh, operand, same

__aliases__ = {"input": "x"}


def _transformed(x, sizes, axes, form, out):
    x = operand(x)
    dtype = complex_dtype(tl.dtype(x)) if tl.dtype_kind(x) in ("float", "complex") else tl.unknown()
    return PADDLE.finish(
        fresh(transformed(x, sizes, axes, form), real_dtype(dtype) if form == FROM_HALF else dtype), out
    )


def _along_one(form):
    @tl.aliases(input="x", dim="axis")
    def function(x, n=None, axis=-1, norm="backward", name=None, *, out=None):
        return _transformed(x, None if n is None else (n,), -1 if axis is None else axis, form, out)

    return function


def _along_several(form, default_axes):
    @tl.aliases(input="x", dim="axes")
    def function(x, s=None, axes=default_axes, norm="backward", name=None, *, out=None):
        return _transformed(x, s, axes, form, out)

    return function


fft = ifft = _along_one(WHOLE)
rfft = ihfft = _along_one(TO_HALF)
irfft = hfft = _along_one(FROM_HALF)
fft2 = ifft2 = _along_several(WHOLE, (-2, -1))
rfft2 = ihfft2 = _along_several(TO_HALF, (-2, -1))
irfft2 = hfft2 = _along_several(FROM_HALF, (-2, -1))
fftn = ifftn = _along_several(WHOLE, None)
rfftn = ihfftn = _along_several(TO_HALF, None)
irfftn = hfftn = _along_several(FROM_HALF, None)


@tl.aliases(input="x", dim="axes")
def fftshift(x, axes=None, name=None):
    return same(x)


ifftshift = fftshift


def fftfreq(n, d=1.0, dtype=None, name=None, **options):
    return fresh((max(tl.as_int(n), 0),), PADDLE.default_float if dtype is None else tl.unknown())


def rfftfreq(n, d=1.0, dtype=None, name=None, **options):
    return fftfreq(tl.as_int(n) // 2 + 1, d, dtype)
