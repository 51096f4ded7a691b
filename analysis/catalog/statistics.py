import _inert

mean = median = mode = variance = _inert.unknown
fmean = stdev = pstdev = _inert.some_float
