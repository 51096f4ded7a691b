import tensorls as tl
import torch

__all__ = [
    "AbsTransform", "AffineTransform", "ExpTransform", "PowerTransform", "SigmoidTransform", "SoftplusTransform",
    "TanhTransform",
]


class Elementwise:
    """A transform of single numbers, whose parameters broadcast."""

    _parameters = ()

    def __init__(self, cache_size=0):
        pass

    def __call__(self, x):
        for parameter in self._parameters:
            x = x * parameter
        return torch.exp(x)

    @property
    def inv(self):
        return self

    def log_abs_det_jacobian(self, x, y):
        return torch.exp(x)


class AbsTransform(Elementwise): ...
class ExpTransform(Elementwise): ...
class SigmoidTransform(Elementwise): ...
class SoftplusTransform(Elementwise): ...
class TanhTransform(Elementwise): ...


class PowerTransform(Elementwise):
    def __init__(self, exponent, cache_size=0):
        self.exponent, self._parameters = exponent, (exponent,)


class _Affine(Elementwise):
    def __init__(self, loc, scale):
        self.loc, self.scale = self._parameters = loc, scale


def AffineTransform(loc, scale, event_dim=0, cache_size=0):
    return _Affine(loc, scale) if tl.certainly(event_dim == 0) else tl.unknown()
