"""Modes and plumbing. Whether a tensor has a gradient, and its place, are not followed."""

import _inert
import tensorls as tl

from ._core import PADDLE, same


class no_grad(_inert.Context):
    def __new__(cls, func=None):
        return object.__new__(cls) if func is None else func

    @tl.forwards
    def __call__(self, function):
        return function


enable_grad = no_grad


class set_grad_enabled(no_grad):
    def __new__(cls, mode):
        return object.__new__(cls)


def get_default_dtype():
    return PADDLE.default_float


def set_default_dtype(d):
    PADDLE.default_float = tl.require_dtype(PADDLE.dtype_of(d), "float", "the default")


def grad(
    outputs,
    inputs,
    grad_outputs=None,
    retain_graph=None,
    create_graph=False,
    only_inputs=True,
    allow_unused=False,
    no_grad_vars=None,
    **options,
):
    if tl.is_unknown(inputs) or allow_unused:
        return tl.unknown()
    return list(tl.map_items(same, (inputs,) if tl.is_tensor(inputs) else inputs))


def in_dynamic_mode():
    return False if tl.certainly(PADDLE.in_graph) else tl.some_bool()


LazyGuard = _inert.Context
save = disable_static = set_printoptions = set_flags = disable_signal_handler = _inert.nothing
load = seed = manual_seed = summary = flops = _inert.unknown
is_grad_enabled = is_compiled_with_cuda = is_compiled_with_xpu = _inert.some_bool
