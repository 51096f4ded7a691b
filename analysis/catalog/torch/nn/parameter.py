import tensorls as tl
from torch import Tensor
from torch._core import INEXACT, TORCH, create, tensor


class Parameter(Tensor):
    __complete__ = True
    _is_leaf = True

    def __new__(cls, data=None, requires_grad=True):
        data = create((0,)) if data is None else tensor(data)
        if TORCH.capture is not None and tl.field(data, "traced") is False:
            TORCH.capture.makes_parameter()
        if requires_grad is True:
            tl.require_dtype(data, INEXACT, "a parameter that requires grad")
        return tl.like(data, cls=cls, requires_grad=requires_grad, contents=None, note=None)

    @tl.forwards
    def __init__(self, *args, **kwargs):
        pass


class Buffer(Tensor):
    __complete__ = True

    def __new__(cls, data=None, *, persistent=True):
        buffer = tl.like(create((0,)) if data is None else tensor(data), cls=cls)
        buffer.persistent = persistent
        return buffer

    __init__ = Parameter.__init__


class UninitializedTensorMixin:
    __complete__ = True

    def materialize(self, shape, device=None, dtype=None):
        tl.update(
            self, shape=tl.as_shape(shape), dtype=dtype or tl.dtype(self), device=device or tl.device(self)
        )
        self._is_materialized = True

    _is_materialized = False


class UninitializedParameter(UninitializedTensorMixin, Parameter):
    __complete__ = True

    def __new__(cls, requires_grad=True, device=None, dtype=None):
        return tl.like(
            create(tl.shape(tl.unknown()), dtype=dtype, device=device), cls=cls, requires_grad=requires_grad
        )


class UninitializedBuffer(UninitializedTensorMixin, Buffer):
    __complete__ = True
    persistent = True

    def __new__(cls, requires_grad=False, device=None, dtype=None, persistent=True):
        return tl.like(create(tl.shape(tl.unknown()), dtype=dtype, device=device), cls=cls)


def is_lazy(param):
    return isinstance(param, UninitializedTensorMixin) and not param._is_materialized
