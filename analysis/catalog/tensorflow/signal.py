"""tf.signal."""

import tensorls as tl
from tensorls import fourier
from tensorls.framework import complex_dtype, real_dtype
from tensorls.shapes import replace_axis

from ._core import convert, dtype_of, new, of_kind, rewritten, shaped, sizes_of


def _complex_transform(count):
    def function(input, name=None):
        tl.require_rank(convert(input), count, None)
        return rewritten(of_kind(input, "complex"))

    return function


def _real_transform(count, form, dtype):
    def function(input_tensor, fft_length=None, name=None):
        x = of_kind(input_tensor, "float") if form == fourier.TO_HALF else convert(input_tensor)
        sizes = None if fft_length is None else sizes_of(fft_length)
        return new(fourier.transformed(x, sizes, tuple(range(-count, 0)), form), dtype(tl.dtype(x)), x)

    return function


fft = ifft = _complex_transform(1)
fft2d = ifft2d = _complex_transform(2)
fft3d = ifft3d = _complex_transform(3)
rfft, rfft2d, rfft3d = [_real_transform(count, fourier.TO_HALF, complex_dtype) for count in (1, 2, 3)]
irfft, irfft2d, irfft3d = [_real_transform(count, fourier.FROM_HALF, real_dtype) for count in (1, 2, 3)]


def fftshift(x, axes=None, name=None):
    return rewritten(x)


ifftshift = fftshift


def hann_window(window_length, periodic=True, dtype="float32", name=None):
    return new((tl.as_int(window_length),), dtype_of(dtype))


hamming_window = hann_window


def frame(signal, frame_length, frame_step, pad_end=False, pad_value=0, axis=-1, name=None):
    x, length, step = convert(signal), tl.as_int(frame_length), tl.as_int(frame_step)
    samples = tl.size(x, axis)
    count = (samples + step - 1) // step if pad_end else max(1 + (samples - length) // step, 0)
    return shaped(x, replace_axis(x, axis, (count, length)))


def stft(signals, frame_length, frame_step, fft_length=None, window_fn=None, pad_end=False, name=None):
    if fft_length is None:
        fft_length = 1 << (frame_length - 1).bit_length() if tl.is_constant(frame_length) else tl.some_size()
    return rfft(frame(signals, frame_length, frame_step, pad_end), (fft_length,))


def linear_to_mel_weight_matrix(num_mel_bins=20, num_spectrogram_bins=129, sample_rate=8000, lower_edge_hertz=125.0,
                                upper_edge_hertz=3800.0, dtype="float32", name=None):
    return new(sizes_of((num_spectrogram_bins, num_mel_bins)), dtype_of(dtype))
