import tensorls as tl
from tensorls.shapes import size_of

from .._core import create


def _window(M, *, dtype=None, device=None, requires_grad=False, **parameters):
    if dtype is not None:
        tl.require_dtype(dtype, "float32 float64", "a window")
    return create((size_of(M),), dtype=dtype, device=device, requires_grad=requires_grad)


bartlett = blackman = cosine = exponential = gaussian = general_cosine = general_hamming = _window
hamming = hann = kaiser = nuttall = _window
