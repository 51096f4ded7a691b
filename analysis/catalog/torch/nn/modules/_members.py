"""Finds the children, parameters and buffers of a module among its attributes."""

import tensorls as tl

from ..parameter import Buffer, Parameter


def own_parameters(module):
    return [
        (name, value)
        for name, value in module._members()
        if not tl.is_unknown(value) and isinstance(value, Parameter)
    ]


def own_buffers(module):
    names = module._buffer_names
    return [
        (name, value)
        for name, value in module._members()
        if value is not None and (name in names or not tl.is_unknown(value) and isinstance(value, Buffer))
    ]
