"""Functions that fold axes away, or run along one."""

import math

import tensorls as tl
from tensorls.framework import real_dtype
from tensorls.shapes import flat_or_whole, grown, has_rank, single_axis

from .base import NUMBER, ArrayBase, contents, holding


class Reductions(ArrayBase):
    def fold(self, x, axis, keepdims, dtype, where=None, nonempty=False):
        if tl.is_tensor(axis):
            axis = tl.as_int(axis, "axis")
        if where is not None:
            tl.broadcast_to(self.operand(where), x)
        if tl.certainly(tl.rank(x) == 0) and (tl.certainly(axis == 0) or tl.certainly(axis == -1)):
            axis = None
        return tl.reduce(self, x, axis, keepdims, dtype, nonempty)

    def _with_total(self, value, x, total, initial):
        """Keeps the result of folding a few known ints, such as the sizes of a shape."""
        known = contents(x)
        if known is None or initial is not None or not known:
            return value
        return holding(value, total(known))

    def _total(self, a, axis, dtype, keepdims, where):
        x = self.operand(a)
        return x, self.fold(x, axis, keepdims, self.dtype_of(dtype, self.accumulated(tl.dtype(x))), where)

    def sum(self, a, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None):
        x, value = self._total(a, axis, dtype, keepdims, where)
        return self.finish(self._with_total(value, x, sum, where if initial is None else initial), out)

    def prod(self, a, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None):
        x, value = self._total(a, axis, dtype, keepdims, where)
        return self.finish(self._with_total(value, x, math.prod, where if initial is None else initial), out)

    def _extreme(self, choose, a, axis, out, keepdims, initial, where):
        x = self.operand(a)
        value = self.fold(x, axis, keepdims, tl.dtype(x), where, nonempty=initial is None)
        return self.finish(self._with_total(value, x, choose, initial), out)

    def max(self, a, axis=None, out=None, keepdims=False, initial=None, where=None):
        return self._extreme(max, a, axis, out, keepdims, initial, where)

    def min(self, a, axis=None, out=None, keepdims=False, initial=None, where=None):
        return self._extreme(min, a, axis, out, keepdims, initial, where)

    def ptp(self, a, axis=None, out=None, keepdims=False):
        x = self.operand(a)
        return self.finish(self.fold(x, axis, keepdims, tl.require_dtype(x, NUMBER), nonempty=True), out)

    def all(self, a, axis=None, out=None, keepdims=False, *, where=None):
        return self.finish(self.fold(self.operand(a), axis, keepdims, "bool", where), out)

    def any(self, a, axis=None, out=None, keepdims=False, *, where=None):
        return self.all(a, axis, out, keepdims, where=where)

    def count_nonzero(self, a, axis=None, keepdims=False):
        return self.fold(self.operand(a), axis, keepdims, self.default_int)

    def argmax(self, a, axis=None, out=None, keepdims=False):
        one_axis = None if axis is None else tl.as_int(axis, "axis")
        value = self.fold(self.operand(a), one_axis, keepdims, self.default_int, nonempty=True)
        return self.wrap(self.finish(value, out), a)

    def argmin(self, a, axis=None, out=None, keepdims=False):
        return self.argmax(a, axis, out, keepdims)

    def mean(self, a, axis=None, dtype=None, out=None, keepdims=False, *, where=None):
        x = self.operand(a)
        return self.finish(self.fold(x, axis, keepdims, self.dtype_of(dtype, self.averaged(tl.dtype(x))), where), out)

    def var(self, a, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=None, mean=None, correction=None):
        value = self.mean(a, axis, dtype, None, keepdims, where=where)
        return self.finish(value if dtype is not None else self.retyped(value, real_dtype(tl.dtype(value))), out)

    def std(self, a, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=None, mean=None, correction=None):
        return self.var(a, axis, dtype, out, ddof, keepdims, where=where)

    def median(self, a, axis=None, out=None, overwrite_input=False, keepdims=False):
        return self.mean(a, axis, None, out, keepdims)

    def average(self, a, axis=None, weights=None, returned=False, keepdims=False):
        value = self.mean(a, axis, keepdims=keepdims)
        if weights is not None:
            x, weights = self.operand(a), self.operand(weights)
            if axis is None:
                tl.same_shape(x, weights)
            elif has_rank(x) and has_rank(weights) and tl.rank(x) != tl.rank(weights):
                tl.same_shape(tl.map_items(lambda along: tl.size(x, along), tl.axes(x, axis)), weights)
            value = self.retyped(value, tl.promote(self, value, weights))
        return (value, tl.like(value)) if returned else value

    def quantile(self, a, q, axis=None, out=None, overwrite_input=False, method="linear", keepdims=False, **options):
        x, fractions = self.operand(a), self.operand(q)
        tl.require_rank(fractions, 0, 2, "q")
        if not tl.is_constant(method) or "interpolation" in options:
            dtype = tl.unknown()
        elif method in ("lower", "higher", "nearest", "inverted_cdf", "closest_observation"):
            dtype = tl.dtype(x)
        else:
            dtype = self.interpolated(x, q)
        return self.finish(self.new(tl.shape(fractions) + tl.reduced(x, axis, keepdims), dtype, x, fractions), out)

    def interpolated(self, x, fractions):
        """The dtype of quantiles that lie between elements."""
        return self.averaged(tl.dtype(x))

    def percentile(self, a, q, axis=None, out=None, overwrite_input=False, method="linear", keepdims=False, **options):
        fractions = q / 100 if isinstance(q, (int, float)) else self.operand(q) / 100
        return self.quantile(a, fractions, axis, out, overwrite_input, method, keepdims, **options)

    def _running(self, combine, a, axis, dtype, out):
        x = self.operand(a)
        shape = flat_or_whole(x, axis)
        tl.axis(shape, single_axis(axis))
        value, known = self.new(shape, self.dtype_of(dtype, self.accumulated(tl.dtype(x))), x), contents(x)
        if known and dtype is None and tl.certainly(len(shape) == 1):
            value = tl.like(value, contents=tuple([combine(known[: at + 1]) for at in range(len(known))]))
        return self.finish(value, out)

    def cumsum(self, a, axis=None, dtype=None, out=None):
        return self._running(sum, a, axis, dtype, out)

    def cumprod(self, a, axis=None, dtype=None, out=None):
        return self._running(math.prod, a, axis, dtype, out)

    def cumulative_sum(self, x, *, axis=None, dtype=None, out=None, include_initial=False):
        if axis is None:
            tl.require_rank(self.operand(x), 0, 1, "without an axis, the input")
        value = self.rewritten(self.cumsum(x, axis, dtype))
        return self.finish(self.shaped(value, grown(value, single_axis(axis), 1)) if include_initial else value, out)

    def cumulative_prod(self, x, *, axis=None, dtype=None, out=None, include_initial=False):
        return self.cumulative_sum(x, axis=axis, dtype=dtype, out=out, include_initial=include_initial)
