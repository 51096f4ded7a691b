"""Paddle falls back to plain execution for what it cannot compile, so its wrappers change nothing."""

import _inert
import tensorls as tl


@tl.forwards
def to_static(function=None, input_spec=None, build_strategy=None, backend=None, **options):
    return _inert.unchanged if function is None else function


@tl.forwards
def not_to_static(func=None):
    return to_static(func)


save = enable_to_static = ignore_module = set_code_level = set_verbosity = _inert.nothing
load = _inert.unknown
