"""Sums of products."""

import tensorls as tl
from tensorls import linalg
from tensorls.shapes import is_sequence

from .base import ArrayBase

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


def _subscripts(numbers):
    return "".join(["..." if number is ... else _LETTERS[number] for number in numbers])


class Products(ArrayBase):
    def product(self, rule, a, b, *arguments, out=None, dtype=None, preferred_element_type=None, **options):
        """An array of the shape that `rule` gives for two operands, in their common dtype."""
        a, b = self.operand(a), self.operand(b)
        dtype = self.dtype_of(preferred_element_type if dtype is None else dtype, tl.promote(self, a, b))
        return self.finish(self.new(rule(a, b, *arguments), dtype, a, b), out)

    def _in_dtype(self, value, dtype=None, preferred_element_type=None, **options):
        dtype = preferred_element_type if dtype is None else dtype
        return value if dtype is None else self.retyped(value, self.dtype_of(dtype))

    def matmul(self, x1, x2, out=None, **options):
        if tl.certainly("axes" in options):
            return self.operand(tl.unknown())
        return self.finish(self._in_dtype(tl.matmul(self, self.operand(x1), self.operand(x2)), **options), out)

    def dot(self, a, b, out=None, **options):
        return self.product(linalg.dot, a, b, out=out, **options)

    def inner(self, a, b, **options):
        return self.product(linalg.inner, a, b, **options)

    def vdot(self, a, b, **options):
        return self.inner(self.ravel(a), self.ravel(b), **options)

    def outer(self, a, b, out=None):
        return self.product(lambda a, b: (tl.numel(a), tl.numel(b)), a, b, out=out)

    def kron(self, a, b):
        return self.product(linalg.kron, a, b)

    def tensordot(self, a, b, axes=2, **options):
        return self.product(linalg.tensordot, a, b, axes, **options)

    def vecdot(self, x1, x2, out=None, *, axis=-1, keepdims=False, **options):
        if tl.certainly("axes" in options):
            return self.operand(tl.unknown())
        a, b = self.moveaxis(x1, axis, -1), self.moveaxis(x2, axis, -1)
        value = self.product(lambda a, b: tl.signature("...n,...n->...", a, b), a, b, **options)
        return self.finish(self.expand_dims(value, axis) if keepdims else value, out)

    def matvec(self, x1, x2, out=None, **options):
        if tl.certainly("axes" in options):
            return self.operand(tl.unknown())
        return self.product(lambda a, b: tl.signature("...mn,...n->...m", a, b), x1, x2, out=out, **options)

    def vecmat(self, x1, x2, out=None, **options):
        if tl.certainly("axes" in options):
            return self.operand(tl.unknown())
        return self.product(lambda a, b: tl.signature("...n,...nm->...m", a, b), x1, x2, out=out, **options)

    def cross(self, a, b, axisa=-1, axisb=-1, axisc=-1, axis=None):
        if axis is not None:
            axisa = axisb = axisc = axis
        a, b = self.moveaxis(a, axisa, -1), self.moveaxis(b, axisb, -1)
        if tl.possibly(tl.size(a, -1) == 2) and tl.possibly(tl.size(b, -1) == 2):
            return self.operand(tl.unknown())  # Only some versions take vectors in the plane.
        value = self.product(lambda a, b: tl.broadcast(tl.shape(a)[:-1], tl.shape(b)[:-1]) + (3,), a, b)
        for size in (tl.size(a, -1), tl.size(b, -1)):
            tl.require(2 <= size <= 3, "shape-mismatch", "the vectors have {} components instead of 3", size)
        return self.moveaxis(value, -1, axisc)

    def einsum(self, subscripts, *operands, out=None, **options):
        if operands and is_sequence(operands[0]) and tl.is_tensor(subscripts):
            items = (subscripts,) + operands
            pairs = len(items) // 2
            subscripts = ",".join([_subscripts(items[2 * at + 1]) for at in range(pairs)])
            if len(items) % 2 == 1:
                subscripts += "->" + _subscripts(items[-1])
            operands = items[0 : 2 * pairs : 2]
        return self.finish(self._in_dtype(tl.einsum(self, subscripts, *self.operands(operands)), **options), out)

    def trace(self, a, offset=0, axis1=0, axis2=1, dtype=None, out=None):
        return self.sum(self.diagonal(a, offset, axis1, axis2), -1, dtype, out)

    def convolve(self, a, v, mode="full", **options):
        return self.product(_convolved, self.lifted(a, 1), self.lifted(v, 1), mode, **options)

    def correlate(self, a, v, mode="valid", **options):
        return self.product(_convolved, a, v, mode, **options)


def _convolved(a, v, mode):
    (left,), (right,) = tl.require_rank(a, 1), tl.require_rank(v, 1)
    if mode == "full":
        return (left + right - 1,)
    if mode == "same":
        return (max(left, right),)
    return (max(left, right) - min(left, right) + 1 if mode == "valid" else tl.some_size(),)
