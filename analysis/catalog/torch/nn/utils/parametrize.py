"""A parametrised tensor keeps its shape, so it stays where it is and stands for its original."""

import tensorls as tl
from torch._plumbing import Inert as cached


def mark_reparametrized(module, name):
    """The module now has members and saved keys that the catalog does not list."""
    module._takes_any_member = module._adapts_state = True
    module._reparametrized = getattr(module, "_reparametrized", ()) + (name,)


def register_parametrization(module, tensor_name, parametrization, *, unsafe=False):
    if not tl.is_unknown(module):
        original = getattr(module, tensor_name)
        if unsafe:
            tl.update(original, shape=tl.shape(tl.unknown()), dtype=tl.unknown())
        elif not hasattr(parametrization, "right_inverse"):
            tl.same_shape(parametrization(original), original)
        mark_reparametrized(module, tensor_name)
    return module


def is_parametrized(module, tensor_name=None):
    return tl.some_bool() if hasattr(module, "_reparametrized") else False


def remove_parametrizations(module, tensor_name, leave_parametrized=True):
    return module
