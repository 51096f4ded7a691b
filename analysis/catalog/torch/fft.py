import tensorls as tl
from tensorls.fourier import FROM_HALF, TO_HALF, WHOLE, transformed
from tensorls.shapes import is_sequence, size_of

from ._core import ALIASES, ORDERED, complex_of, create, finish, floating, real, result, tensor

__aliases__ = ALIASES


def _transform(input, sizes, axes, form, out):
    x = tensor(input)
    if form == TO_HALF:
        tl.require_dtype(x, ORDERED)
    tl.axes(x, axes)
    if form != WHOLE:
        tl.require_rank(x, 1, None)
    return finish(result(transformed(x, sizes, axes, form), real(floating(x)) if form == FROM_HALF else complex_of(x), x), out)


def _along_one(form):
    def transform(input, n=None, dim=-1, norm=None, *, out=None):
        if n is not None:
            tl.require(tl.as_int(n) >= 1, "invalid-argument", "cannot transform {} points", n)
        return _transform(input, (n,), (dim,), form, out)

    return transform


def _along_many(form, default_axes):
    def transform(input, s=None, dim=default_axes, norm=None, *, out=None):
        return _transform(input, s, dim, form, out)

    return transform


fft = ifft = _along_one(WHOLE)
rfft = ihfft = _along_one(TO_HALF)
irfft = hfft = _along_one(FROM_HALF)
fft2 = ifft2 = _along_many(WHOLE, (-2, -1))
rfft2 = ihfft2 = _along_many(TO_HALF, (-2, -1))
irfft2 = hfft2 = _along_many(FROM_HALF, (-2, -1))
fftn = ifftn = _along_many(WHOLE, None)
rfftn = ihfftn = _along_many(TO_HALF, None)
irfftn = hfftn = _along_many(FROM_HALF, None)


def fftshift(input, dim=None):
    x = tensor(input)
    if dim is not None:
        tl.map_items(lambda axis: tl.axis(x, axis), dim if is_sequence(dim) else (dim,))
    return result(tl.shape(x), tl.dtype(x), x)


ifftshift = fftshift


def fftfreq(n, d=1.0, **options):
    return create((size_of(n),), **options)


def rfftfreq(n, d=1.0, **options):
    return create((size_of(n) // 2 + 1,), **options)
