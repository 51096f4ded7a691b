"""Differences, integrals, statistics, polynomials and functions mapped over arrays."""

import tensorls as tl
from tensorls import linalg
from tensorls.shapes import any_shape, differences, has_rank, replace_axis, trapezoids

from .base import ArrayBase


class Numerics(ArrayBase):
    def diff(self, a, n=1, axis=-1, prepend=None, append=None):
        x = self.operand(a)
        if tl.certainly(n == 0):
            return x
        ends = [None if end is None else self.operand(end) for end in (prepend, append)]
        present = [x] + [end for end in ends if end is not None]
        return self.new(differences(x, tl.as_int(n), axis, *ends), tl.promote(self, *present), *present)

    def ediff1d(self, ary, to_end=None, to_begin=None):
        value = self.diff(self.ravel(ary))
        added = sum([self.size(end) for end in (to_end, to_begin) if end is not None])
        return self.shaped(value, (tl.numel(value) + added,))

    def gradient(self, f, *varargs, axis=None, edge_order=1):
        x = self.operand(f)
        axes = tl.axes(x, axis)

        def along(one_axis):
            tl.require(tl.size(x, one_axis) > (edge_order or 1), "shape-mismatch", "{} is too short for a gradient", x)
            return self.retyped(x, self.averaged(tl.dtype(x)))

        if not tl.is_exact(axes):
            return tl.unknown()
        for one_axis, spacing in zip(axes, varargs):
            if tl.certainly(self.ndim(spacing) > 0):
                tl.same_shape((tl.size(x, one_axis),), self.operand(spacing))
        return along(axes[0]) if len(axes) == 1 else tl.map_items(along, axes)

    def trapezoid(self, y, x=None, dx=1.0, axis=-1):
        y, x = self.operand(y), None if x is None else self.operand(x)
        dtype = self.averaged(tl.promote(self, y, dx if x is None else x))
        return self.new(tl.reduced(trapezoids(y, x, axis), axis), dtype, y, x)

    def unwrap(self, p, discont=None, axis=-1, period=6.283185307179586):
        x = self.reordered(p, axis)
        return self.retyped(x, tl.promote(self, x, period))

    def interp(self, x, xp, fp, left=None, right=None, period=None):
        x, xp, fp = self.operands((x, xp, fp))
        tl.same_shape(tl.require_rank(xp, 1, 1, "xp"), tl.require_rank(fp, 1, 1, "fp"))
        return self.new(tl.shape(x), self.widened(fp), x, xp, fp)

    def cov(self, m, y=None, rowvar=True, bias=False, ddof=None, fweights=None, aweights=None, dtype=None):
        tables = [self._variables(data, rowvar) for data in (m, y) if data is not None]
        table = self.concatenate(tables)
        for weights in (fweights, aweights):
            if weights is not None:
                tl.same_shape(self.operand(weights), (tl.size(table, 1),))
        return self.new(linalg.covariance(tl.size(table, 0)), self.dtype_of(dtype, self.widened(table)), table)

    def _variables(self, data, in_rows):
        x = self.operand(data)
        tl.require_rank(x, 0, 2)
        if not has_rank(x):
            return self.shaped(x, (tl.some_size(), tl.some_size()))
        return self.lifted(x, 2) if in_rows or tl.rank(x) < 2 else self.transpose(x)

    def corrcoef(self, x, y=None, rowvar=True, dtype=None):
        return self.cov(x, y, rowvar, dtype=dtype)

    def polyfit(self, x, y, deg, rcond=None, full=False, w=None, cov=False):
        x, y = self.operand(x), self.operand(y)
        tl.same_size(tl.require_rank(x, 1, 1, "x")[0], tl.require_rank(y, 1, 2, "y")[0], "x has {} points, but y has {}")
        count = tl.as_int(deg, "deg") + 1
        fit = self.new((count,) + tl.shape(y)[1:], self.widened(x, y), x, y)
        if full:
            return fit, tl.unknown(), tl.unknown(), tl.unknown(), tl.unknown()
        return (fit, self.shaped(fit, (count,) + tl.shape(fit))) if cov else fit

    def polyval(self, p, x, **options):
        p, x = self.operand(p), self.operand(x)
        return self.new(tl.broadcast(tl.without_axis(p, 0), x), tl.promote(self, p, x), p, x)

    def polyadd(self, a1, a2):
        a, b = self.lifted(a1, 1), self.lifted(a2, 1)
        length = max(tl.size(a, 0), tl.size(b, 0))
        return self.product(lambda a, b: tl.broadcast(tl.with_size(a, 0, length), tl.with_size(b, 0, length))
                            if tl.certainly(tl.rank(a) == tl.rank(b)) else any_shape(), a, b)

    def polymul(self, a1, a2, **options):
        # Leading zeros are dropped, so the length depends on the data.
        return self.shaped(self.convolve(a1, a2), (tl.some_size(),))

    def poly(self, seq_of_zeros):
        x = self.lifted(seq_of_zeros, 1)
        shape = tl.require_rank(x, 1, 2)
        if tl.certainly(shape[-1] == 0):
            return 1.0
        is_real = tl.certainly(len(shape) == 1 and tl.dtype_kind(x) != "complex")
        dtype = tl.unknown() if not is_real else "float32" if tl.dtype(x) == "float32" else self.default_float
        return self.new((shape[-1] + 1,), dtype, x)

    def polyder(self, p, m=1):
        p = self.operand(p)
        return self.new(differences(p, m, 0), tl.promote(self, p, self.default_int), p)

    def polyint(self, p, m=1, k=None):
        p, m = self.operand(p), int(m)
        if not tl.certainly(m > 0):
            return p if tl.certainly(m == 0) else tl.unknown()
        return self.new(tl.with_size(p, 0, tl.size(p, 0) + m), self.widened(p), p)

    def apply_along_axis(self, func1d, axis, arr, *arguments, **options):
        x = self.operand(arr)
        piece = self.operand(func1d(self.shaped(x, (tl.size(x, axis),)), *arguments, **options))
        return self.shaped(piece, replace_axis(x, axis, tl.shape(piece)))

    def apply_over_axes(self, func, a, axes):
        x = self.operand(a)
        for axis in tl.axes(x, axes):
            value = self.operand(func(x, axis))
            x = value if tl.rank(value) == tl.rank(x) else self.expand_dims(value, axis)
        return x
