import tensorls as tl
from torch._core import create


@tl.forwards
def get_total_norm(tensors, norm_type=2.0, error_if_nonfinite=False, foreach=None):
    first = tensors if tl.is_tensor(tensors) or tl.is_unknown(tensors) else next(iter(tensors), tl.unknown())
    dtype = tl.dtype(first) if tl.certainly(tl.dtype(first) == "float32") else tl.unknown()
    return create((), dtype=dtype, device=tl.device(first))


@tl.forwards
def clip_grad_norm_(parameters, max_norm, norm_type=2.0, error_if_nonfinite=False, foreach=None):
    return get_total_norm(parameters)


clip_grad_norm = clip_grad_norm_


@tl.forwards
def clip_grad_value_(parameters, clip_value, foreach=None):
    pass
