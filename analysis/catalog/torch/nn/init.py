"""Initialisers fill a tensor and return it."""

import tensorls as tl
from torch._core import tensor as _tensor


def _filler(lowest_rank=0, highest_rank=None):
    def fill(tensor, *settings, **options):
        if not tl.is_unknown(tensor):
            tl.require_rank(_tensor(tensor), lowest_rank, highest_rank, "tensor")
            if tl.field(tensor, "contents") is not None:
                tl.update(tensor, contents=None)
        return tensor

    return fill


uniform_ = normal_ = trunc_normal_ = constant_ = ones_ = zeros_ = uniform = normal = constant = _filler()
_no_grad_uniform_ = _no_grad_normal_ = _no_grad_trunc_normal_ = _no_grad_fill_ = _no_grad_zero_ = uniform_
xavier_uniform_ = xavier_normal_ = kaiming_uniform_ = kaiming_normal_ = orthogonal_ = _filler(2)
xavier_uniform = xavier_normal = kaiming_uniform = kaiming_normal = orthogonal = xavier_uniform_
eye_ = sparse_ = eye = sparse = _filler(2, 2)
dirac_ = dirac = _filler(3, 5)


def calculate_gain(nonlinearity, param=None):
    return tl.some_float()


def _calculate_fan_in_and_fan_out(tensor):
    shape = tl.require_rank(tensor, 2, None, "tensor")
    if not tl.is_exact(shape):
        return tl.some_size(), tl.some_size()
    window = tl.numel(shape[2:])
    return shape[1] * window, shape[0] * window


def _calculate_correct_fan(tensor, mode):
    return _calculate_fan_in_and_fan_out(tensor)[0 if mode == "fan_in" else 1]
