from numpy._core import NUMPY as _NUMPY


def _splits(sample, label, counts):
    return tuple([(_NUMPY.new((rows,) + sample, "uint8"), _NUMPY.new((rows,) + label, "uint8")) for rows in counts])
