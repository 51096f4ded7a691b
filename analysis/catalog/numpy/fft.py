from ._core import NUMPY as _NUMPY

fft = ifft = _NUMPY.fft
rfft = ihfft = _NUMPY.rfft
irfft = hfft = _NUMPY.irfft
fft2 = ifft2 = _NUMPY.fft2
rfft2 = _NUMPY.rfft2
irfft2 = _NUMPY.irfft2
fftn = ifftn = _NUMPY.fftn
rfftn = _NUMPY.rfftn
irfftn = _NUMPY.irfftn
fftshift = ifftshift = _NUMPY.fftshift
fftfreq = _NUMPY.fftfreq
rfftfreq = _NUMPY.rfftfreq
