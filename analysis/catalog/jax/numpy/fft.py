from .._core import JAX as _JAX

fft = ifft = _JAX.fft
rfft = ihfft = _JAX.rfft
irfft = hfft = _JAX.irfft
fft2 = ifft2 = _JAX.fft2
rfft2 = _JAX.rfft2
irfft2 = _JAX.irfft2
fftn = ifftn = _JAX.fftn
rfftn = _JAX.rfftn
irfftn = _JAX.irfftn
fftshift = ifftshift = _JAX.fftshift
fftfreq = _JAX.fftfreq
rfftfreq = _JAX.rfftfreq
