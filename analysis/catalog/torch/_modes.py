"""Grad mode, autocast and the defaults for new tensors."""

import functools

import tensorls as tl
from tensorls.framework import complex_dtype

from . import _dtypes, _types
from ._core import TORCH


class _Mode:
    """A context manager that is also a decorator."""

    def __call__(self, function):
        @tl.forwards
        def decorated(*args, **kwargs):
            with tl.clone(self):
                value = function(*args, **kwargs)
                # The mode also holds while a generator runs.
                if tl.certainly(type(value).__name__ == "generator"):
                    return tl.generator(tl.iterate(value))
                return value

        return function if isinstance(function, type) else functools.wraps(function)(decorated)


class _GradMode(_Mode):
    _enabled = False

    def __enter__(self):
        self._previous = TORCH.grad_enabled
        TORCH.grad_enabled = self._enabled

    def __exit__(self, *exception):
        TORCH.grad_enabled = self._previous


class no_grad(_GradMode):
    def __new__(cls, orig_func=None):
        mode = object.__new__(cls)
        return mode if orig_func is None else mode(orig_func)


class enable_grad(no_grad):
    _enabled = True


class inference_mode(_GradMode):
    def __new__(cls, mode=True):
        made = object.__new__(cls)
        if tl.certainly(callable(mode)):
            return made(mode)
        made._enabled = not mode
        return made


class set_grad_enabled(_GradMode):
    """It takes effect when it is made, unless it turns out to be a decorator."""

    def __init__(self, mode):
        self._enabled = bool(mode)
        self._pending = True
        _GradMode.__enter__(self)

    def __enter__(self):
        if not self._pending:
            _GradMode.__enter__(self)

    def __call__(self, function):
        self.__exit__()
        self._pending = False
        return _GradMode.__call__(self, function)


def is_grad_enabled():
    return TORCH.grad_enabled


def is_inference_mode_enabled():
    return not TORCH.grad_enabled and tl.some_bool()


def get_autocast_dtype(device_type):
    if TORCH.autocast is not None:
        return _dtypes._named(TORCH.autocast)
    return _dtypes.bfloat16 if device_type == "cpu" else _dtypes.float16


def is_autocast_enabled(device_type="cuda"):
    return TORCH.autocast is not None and bool(TORCH.autocast_device == device_type)


class autocast(_Mode):
    @tl.forwards
    def __init__(self, device_type, dtype=None, enabled=True, cache_enabled=None):
        self._device_type, self._dtype, self._enabled = device_type, dtype, enabled

    def __enter__(self):
        self._previous = TORCH.autocast, TORCH.autocast_device
        dtype = tl.dtype(get_autocast_dtype(self._device_type) if self._dtype is None else self._dtype)
        if self._enabled and dtype != "float32":
            TORCH.autocast, TORCH.autocast_device = dtype, self._device_type
        elif TORCH.autocast_device == self._device_type:
            TORCH.autocast = None
        return self

    def __exit__(self, *exception):
        TORCH.autocast, TORCH.autocast_device = self._previous


def get_default_dtype():
    return _dtypes._named(TORCH.default_float)


def set_default_dtype(d):
    TORCH.default_float = tl.require_dtype(d, "float", "the default")
    TORCH.default_complex = complex_dtype(tl.dtype(d))


def get_default_device():
    return _types.device(TORCH.default_device)


@tl.forwards
def set_default_device(device):
    TORCH.default_device = "cpu" if device is None else tl.device(_types.device(device))


def set_default_tensor_type(t):
    from ._conversion import _legacy_fields

    dtype, TORCH.default_device = _legacy_fields(t)
    set_default_dtype(dtype)
