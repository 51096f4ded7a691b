"""Numbers that come from the elements of a tensor while a graph is recorded, and so cannot decide a branch.

The classes have the names of the types that they stand for, since hovers show them.
"""

import builtins

import tensorls as tl

from ._core import TORCH


def hidden(value):
    if tl.is_unknown(value) or tl.is_constant(value):
        return value
    if isinstance(value, builtins.float):
        return float(value)
    return int(value) if tl.is_open(value) else value


def plain(value):
    return tl.primitive_value(value) if tl.certainly(isinstance(value, _Hidden)) else value


def _arithmetic(operation):
    def method(self, *others):
        return hidden(operation(plain(self), *tl.map_items(plain, others)))

    return method


def _comparison(operation, asks_sign=False):
    def method(self, other=0):
        value = operation(plain(self), plain(other))
        # An int that has served as a size is known not to be negative.
        may_be_known = asks_sign and isinstance(self, builtins.int) and tl.possibly(plain(other) == 0)
        if TORCH.capture is not None and not tl.is_constant(value) and not may_be_known:
            TORCH.capture.hidden_compared(plain(self), other)
        return value

    return method


class _Hidden:
    __eq__ = _comparison(lambda a, b: a == b)
    __ne__ = __bool__ = _comparison(lambda a, b: a != b)
    __lt__, __le__ = _comparison(lambda a, b: a < b, True), _comparison(lambda a, b: a <= b)
    __gt__, __ge__ = _comparison(lambda a, b: a > b), _comparison(lambda a, b: a >= b, True)
    __add__ = __radd__ = _arithmetic(lambda a, b: a + b)
    __mul__ = __rmul__ = _arithmetic(lambda a, b: a * b)
    __sub__, __rsub__ = _arithmetic(lambda a, b: a - b), _arithmetic(lambda a, b: b - a)
    __truediv__, __rtruediv__ = _arithmetic(lambda a, b: a / b), _arithmetic(lambda a, b: b / a)
    __floordiv__, __mod__ = _arithmetic(lambda a, b: a // b), _arithmetic(lambda a, b: a % b)
    __abs__, __neg__ = _arithmetic(abs), _arithmetic(lambda a: -a)


class int(_Hidden, builtins.int):
    __module__ = "builtins"


class float(_Hidden, builtins.float):
    __module__ = "builtins"
