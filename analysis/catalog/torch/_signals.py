"""Windows and short-time Fourier transforms."""

import tensorls as tl
from tensorls.fourier import frames
from tensorls.shapes import size_of

from ._core import INEXACT, complex_of, create, promote, real, result, tensor

__all__ = ["bartlett_window", "blackman_window", "hamming_window", "hann_window", "istft", "kaiser_window", "stft"]


def hann_window(window_length, periodic=True, **options):
    return create((size_of(window_length),), **options)


bartlett_window = blackman_window = hann_window


def hamming_window(window_length, periodic=True, alpha=0.54, beta=0.46, **options):
    return hann_window(window_length, **options)


def kaiser_window(window_length, periodic=True, beta=12.0, **options):
    return hann_window(window_length, **options)


def _check_window(window, n_fft, win_length):
    length = n_fft if win_length is None else tl.as_int(win_length, "win_length")
    tl.require(length <= n_fft, "invalid-argument", "win_length is {}, more than n_fft, {}", length, n_fft)
    if window is not None:
        tl.same_size(tl.require_rank(tensor(window), 1, 1, "window")[0], length, "the window has {} samples instead of {}")


def stft(input, n_fft, hop_length=None, win_length=None, window=None, center=True, pad_mode="reflect", normalized=False,
         onesided=None, return_complex=None, align_to_window=None):
    x, n_fft = tensor(input), tl.as_int(n_fft, "n_fft")
    shape = tl.require_rank(x, 1, 2)
    tl.require_dtype(x, INEXACT)
    _check_window(window, n_fft, win_length)
    is_complex = tl.dtype_kind(x) == "complex" or window is not None and tl.dtype_kind(window) == "complex"
    if return_complex is None and tl.certainly(not is_complex):
        tl.fail("invalid-argument", "a real signal needs return_complex")
    if center and pad_mode == "reflect":
        tl.require(n_fft // 2 < shape[-1], "shape-mismatch", "{} samples are too few to reflect by {}", shape[-1], n_fft // 2)
    hop = n_fft // 4 if hop_length is None else tl.as_int(hop_length, "hop_length")
    tl.require(hop > 0, "invalid-argument", "hop_length must be positive, but is {}", hop)
    count = frames(shape[-1] + (n_fft // 2 * 2 if center else 0), n_fft, hop)
    if onesided is None:
        onesided = not is_complex
    shape = shape[:-1] + (n_fft // 2 + 1 if onesided else n_fft, tl.some_size() if align_to_window else count)
    dtype = complex_of(x if window is None else promote(x, window))
    return result(shape + (2,), real(dtype), x, window) if return_complex is False else result(shape, dtype, x, window)


def istft(input, n_fft, hop_length=None, win_length=None, window=None, center=True, normalized=False, onesided=None,
          length=None, return_complex=False):
    x, n_fft = tensor(input), tl.as_int(n_fft, "n_fft")
    shape = tl.require_rank(x, 2, 3)
    tl.require_dtype(x, "complex")
    _check_window(window, n_fft, win_length)
    if onesided is not None or tl.certainly(shape[-2] != n_fft):
        tl.same_size(shape[-2], n_fft if onesided is False else n_fft // 2 + 1, "there are {} frequencies instead of {}")
    if length is None:
        hop = n_fft // 4 if hop_length is None else tl.as_int(hop_length, "hop_length")
        length = n_fft + hop * (shape[-1] - 1) - (n_fft // 2 * 2 if center else 0)
    dtype = complex_of(x if window is None else promote(x, window))
    return result(shape[:-2] + (tl.as_int(length, "length"),), dtype if return_complex else real(dtype), x, window)
