"""Where `jax.numpy` differs from NumPy: in its keywords, its dtypes and the values that it needs while tracing."""

from collections import namedtuple

import tensorls as tl
from tensorls.arrays import ArrayFunctions
from tensorls.framework import warn_discarded
from tensorls.shapes import has_rank, is_sequence
from tensorls.tracing import TRACE, require_concrete

from . import _core

_UniqueAllResult = namedtuple("_UniqueAllResult", "values indices inverse_indices counts")
_UniqueCountsResult = namedtuple("_UniqueCountsResult", "values counts")
_UniqueInverseResult = namedtuple("_UniqueInverseResult", "values inverse_indices")


def _needs_size(value, size):
    if size is None:
        require_concrete(value, "the size of the result", "pass size=, or keep the shape with jnp.where(mask, x, y)")


class JaxFunctions(ArrayFunctions):
    # Creation
    def array(self, object, dtype=None, copy=True, order="K", ndmin=0, *, device=None, out_sharding=None):
        return super().array(object, dtype, ndmin=ndmin)

    def zeros(self, shape, dtype=None, *, device=None, out_sharding=None):
        return super().zeros(_core.static(shape), dtype)

    def full(self, shape, fill_value, dtype=None, *, device=None):
        fill = self.operand(fill_value)
        return tl.like(super().full(_core.static(shape), fill, dtype), traced=tl.field(fill, "traced"))

    def zeros_like(self, a, dtype=None, shape=None, *, device=None, out_sharding=None):
        x = self.described(a)
        made = super().zeros_like(x, dtype, shape=_core.static(shape))
        return tl.like(made, weak=tl.field(x, "weak")) if dtype is None else made

    def described(self, a):
        """An array with the shape and dtype of `a`, which may be no more than a description."""
        if tl.is_unknown(a) or tl.is_tensor(a) or not (hasattr(a, "shape") and hasattr(a, "dtype")):
            return self.operand(a)
        return self.fresh(tl.as_shape(a.shape), self.dtype_of(a.dtype))

    def empty_like(self, prototype, dtype=None, shape=None, *, device=None):
        return self.zeros_like(prototype, dtype, shape)

    def full_like(self, a, fill_value, dtype=None, shape=None, *, device=None):
        made = self.zeros_like(a, dtype, shape)
        tl.broadcast_to(self.operand(fill_value), made)
        return made

    def eye(self, N, M=None, k=0, dtype=None, *, device=None):
        return self.zeros((N, N if M is None else M), dtype)

    def arange(self, start, stop=None, step=None, dtype=None, *, device=None, out_sharding=None):
        return super().arange(*_core.static((start, stop, step)), dtype)

    def linspace(self, start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=0, *, device=None):
        return super().linspace(start, stop, _core.static(num), endpoint, retstep, dtype, axis)

    def meshgrid(self, *xi, copy=True, sparse=False, indexing="xy"):
        tl.map_items(lambda x: tl.require_rank(self.operand(x), 1), xi)
        return list(super().meshgrid(*xi, sparse=sparse, indexing=indexing))

    def ix_(self, *args):
        return tuple(super().ix_(*args))

    def indices(self, dimensions, dtype=None, sparse=False):
        grids = super().indices(_core.static(dimensions), dtype, sparse)
        return tuple(grids) if sparse else grids

    def vander(self, x, N=None, increasing=False):
        return self.retyped(super().vander(x, N), tl.dtype(self.operand(x)))

    def mask_indices(self, n, mask_func, k=0, *, size=None):
        return self.index_arrays((self.data_size(size),), 2)

    # Single elements
    @tl.aliases(a="arr", a_min="min", a_max="max")
    def clip(self, arr=None, min=None, max=None, out=None):
        return self.rewritten(tl.elementwise(self, "same", self.operand(arr), min, max))

    def where(self, condition, x=None, y=None, *, size=None, fill_value=None):
        if x is None and y is None:
            return self.nonzero(condition, size=size)
        return super().where(condition, ... if x is None else x, ... if y is None else y)

    def reciprocal(self, x):
        return self.inexact(x)

    def accepting_complex(self, name):
        ufunc = self.ufunc_named(name)
        ufunc._rule = JaxFunctions.arctan2
        return ufunc

    def arctan2(self, x1, x2):
        return tl.elementwise(self, "floating", x1, x2)

    def conjugate(self, x):
        return self.rewritten(self.operand(x))

    def deg2rad(self, x):
        return tl.elementwise(self, "floating", x)

    def piecewise(self, x, condlist, funclist, *arguments, **options):
        return self.retyped(self.operand(x), tl.dtype(self.operand(x)))

    def select(self, condlist, choicelist, default=0):
        return super().select(tl.map_items(self.convert_data, condlist), choicelist, default)

    def allclose(self, a, b, rtol=1e-05, atol=1e-08, equal_nan=False):
        return self.all(self.isclose(a, b))

    def array_equal(self, a1, a2, equal_nan=False):
        return self.new((), "bool", self.convert_data(a1), self.convert_data(a2))

    def iscomplexobj(self, x):
        return x is not None and super().iscomplexobj(self.convert_data(x))

    # Reductions
    def fold(self, x, axis, keepdims, dtype, where=None, nonempty=False):
        value = super().fold(x, _core.static(axis, "an axis"), keepdims, dtype, None, nonempty)
        if where is not None:
            tl.require_dtype(self.operand(where), "bool", "where")
            tl.require(not nonempty, "invalid-argument", "with where, this reduction needs initial too")
            value = super().fold(self.shaped(x, tl.broadcast(x, self.operand(where))), axis, keepdims, dtype)
        return tl.like(value, traced=True) if tl.certainly(TRACE.staging) else value

    def sum(self, a, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None, promote_integers=True):
        value = super().sum(a, axis, dtype, out, keepdims, initial, where)
        return value if promote_integers or dtype is not None else self.retyped(value, self._summed(a))

    def prod(self, a, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None, promote_integers=True):
        value = super().prod(a, axis, dtype, out, keepdims, initial, where)
        return value if promote_integers or dtype is not None else self.retyped(value, self._summed(a))

    def _summed(self, a):
        dtype = tl.dtype(self.operand(a))
        return dtype if tl.is_unknown(dtype) else self.default_int if dtype == "bool" else dtype

    def _running(self, combine, a, axis, dtype, out):
        value = super()._running(combine, a, axis, dtype, out)
        if dtype is not None or tl.certainly(self._summed(a) == tl.dtype(value)):
            return value
        return self.retyped(value, self._summed(a))

    def var(self, a, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=None, mean=None, correction=None):
        return self.inexact(super().var(a, axis, dtype, out, ddof, keepdims, where=where))

    def nanmean(self, a, axis=None, dtype=None, out=None, keepdims=False, where=None):
        return self.mean(a, axis, dtype, out, keepdims, where=where)

    def nanvar(self, a, axis=None, dtype=None, out=None, ddof=0, keepdims=False, where=None, mean=None):
        return super().var(a, axis, dtype, out, ddof, keepdims, where=where)

    def quantile(self, a, q, axis=None, out=None, overwrite_input=False, method="linear", keepdims=False, **options):
        return super().quantile(a, q, axis, out, keepdims=keepdims)

    def average(self, a, axis=None, weights=None, returned=False, keepdims=False):
        x = self.operand(a)
        return super().average(x if weights is None else self.retyped(x, self.widened(x, weights)), axis, weights, returned, keepdims)

    # Shapes
    def shape(self, a):
        return a.shape if tl.is_tensor(a) else self._measured(a).shape

    def ndim(self, a):
        return tl.rank(self._measured(a))

    def size(self, a, axis=None):
        return super().size(self._measured(a), axis)

    def _measured(self, a):
        return self.convert_data(a) if is_sequence(a) or tl.is_tensor(a) else self.described(a)

    def reshape(self, a, shape, order="C", *, copy=None, out_sharding=None):
        if tl.result_is_discarded():
            warn_discarded()
        return tl.reshape(self, self.operand(a), tl.as_shape(_core.static(shape), minimum=None))

    def ravel(self, a, order="C", *, out_sharding=None):
        return super().ravel(self.operand(a))

    def _listed(self, arrays):
        return list(arrays) if tl.certainly(isinstance(arrays, tuple)) else arrays

    def atleast_1d(self, *arys):
        return self._listed(super().atleast_1d(*arys))

    def atleast_2d(self, *arys):
        return self._listed(super().atleast_2d(*arys))

    def atleast_3d(self, *arys):
        return self._listed(super().atleast_3d(*arys))

    def broadcast_arrays(self, *args):
        return list(super().broadcast_arrays(*args))

    def broadcast_to(self, array, shape, *, out_sharding=None):
        return super().broadcast_to(array, _core.static(shape))

    def tile(self, A, reps):
        return super().tile(A, _core.static(reps))

    def repeat(self, a, repeats, axis=None, *, total_repeat_length=None, out_sharding=None):
        if total_repeat_length is None:
            require_concrete(repeats, "the size of the result", "pass total_repeat_length=")
        counts = self.convert_data(repeats) if is_sequence(repeats) else repeats
        return super().repeat(a, counts, axis, total_repeat_length=total_repeat_length)

    def pad(self, array, pad_width, mode="constant", **options):
        return super().pad(array, _core.static(pad_width), mode)

    def tril(self, m, k=0):
        tl.require_rank(self.operand(m), 2, None)
        return super().tril(m, k)

    def concatenate(self, arrays, axis=0, dtype=None):
        return super().concatenate(arrays, axis, dtype=dtype)

    def stack(self, arrays, axis=0, out=None, dtype=None):
        return super().stack(arrays, axis, out, dtype=dtype)

    def join_key(self, key, columns):
        items = key if isinstance(key, tuple) else (key,)
        return super().join_key(tl.map_items(lambda item: self.convert_data(item) if is_sequence(item) else item, items), columns)

    def _split(self, ary, cuts, axis, how):
        return super()._split(ary, _core.static(cuts), axis, how)

    def vsplit(self, ary, indices_or_sections):
        return self.split(ary, indices_or_sections)

    def _places(self, obj, length):
        return super()._places(self.convert_data(obj) if is_sequence(obj) else obj, length)

    def updated(self, a, *arguments, inplace=True, **options):
        """`put`, `place` and `fill_diagonal`, which write in place in NumPy."""
        if inplace is True and False not in [each for each in arguments if isinstance(each, bool)]:
            tl.fail("invalid-argument", "JAX arrays are immutable; pass inplace=False and assign the result")
        return self.rewritten(self.operand(a))

    # Sorting, picking and counting
    def take(self, a, indices, axis=None, out=None, mode=None, unique_indices=False, indices_are_sorted=False, fill_value=None):
        return super().take(a, indices, axis, out, "clip")

    def take_along_axis(self, arr, indices, axis=-1, mode=None, fill_value=None):
        return super().take_along_axis(arr, indices, axis)

    def nonzero(self, a, *, size=None, fill_value=None):
        _needs_size(a, size)
        return super().nonzero(a, size=_core.static(size))

    def flatnonzero(self, a, *, size=None, fill_value=None):
        _needs_size(a, size)
        return super().flatnonzero(a, size=size)

    def argwhere(self, a, *, size=None, fill_value=None):
        _needs_size(a, size)
        return super().argwhere(a, size=size)

    def compress(self, condition, a, axis=None, out=None, *, size=None, fill_value=0):
        _needs_size(condition, size)
        return super().compress(condition, a, axis, out, size=size)

    def unique(self, ar, return_index=False, return_inverse=False, return_counts=False, axis=None, *, size=None, **options):
        _needs_size(ar, size)
        return super().unique(ar, return_index, return_inverse, return_counts, axis, size=size)

    def unique_all(self, x, **options):
        return _UniqueAllResult(*super().unique_all(x, **options))

    def unique_counts(self, x, **options):
        return _UniqueCountsResult(*super().unique_counts(x, **options))

    def unique_inverse(self, x, **options):
        return _UniqueInverseResult(*super().unique_inverse(x, **options))

    def ravel_multi_index(self, multi_index, dims, mode="raise", order="C"):
        value = super().ravel_multi_index(multi_index, dims)
        return self.retyped(value, tl.promote(self, *self.operands(multi_index)))

    def bincount(self, x, weights=None, minlength=0, *, length=None):
        if length is None:
            require_concrete(x, "the size of the result", "pass length=")
        counts = super().bincount(x, weights, length=length)
        return counts if weights is None else self.retyped(counts, tl.dtype(self.operand(weights)))

    def sort_complex(self, a):
        x = self.sort(a)
        return self.retyped(x, self.complex_of(tl.dtype(x)))

    def histogram_bin_edges(self, a, bins=10, range=None, weights=None):
        edges = super().histogram_bin_edges(a, self.convert_data(bins) if is_sequence(bins) else bins)
        return self.retyped(edges, self.averaged(tl.dtype(self.operand(a))))

    def histogram(self, a, bins=10, range=None, weights=None, density=None):
        x = self.operand(a)
        x = self.retyped(x, self.widened(x) if weights is None else self.widened(x, weights))
        counts, edges = super().histogram(x, bins, weights=weights)
        return self.retyped(counts, tl.dtype(x)), edges

    def histogramdd(self, sample, bins=10, range=None, weights=None, density=None):
        counts, edges = super().histogramdd(sample, bins)
        if weights is not None:
            return self.retyped(counts, tl.unknown()), tl.unknown()
        return (self.retyped(counts, tl.unknown()) if density else self.retyped(counts, self.default_int)), edges

    def histogram2d(self, x, y, bins=10, range=None, weights=None, density=None):
        counts, edges = self.histogramdd(self.stack((x, y), 1), bins, None, weights, density)
        return counts, edges[0], edges[1]

    # Products and numerics
    @tl.aliases(x1="a", x2="b")
    def matmul(self, a, b, *, precision=None, preferred_element_type=None, out_sharding=None):
        return super().matmul(a, b, preferred_element_type=preferred_element_type)

    def convolve(self, a, v, mode="full", **options):
        return super().convolve(self.retyped(self.operand(a), self.widened(a, v)), v, mode, **options)

    def correlate(self, a, v, mode="valid", **options):
        return self.convolve(a, v, mode, **options)

    def gradient(self, f, *varargs, axis=None, edge_order=None):
        return self._listed(super().gradient(f, *varargs, axis=axis))

    def _transform(self, a, sizes, axes, form, out):
        x = self.inexact(a)
        if tl.certainly(tl.rank(x) == 0) or tl.certainly(axes == ()):
            return self.retyped(x, tl.unknown())
        axes = (-1,) if tl.certainly(axes == (None,)) else axes
        return super()._transform(self.retyped(x, tl.promote(self, x, "float32")), sizes, axes, form, out)

    def rfftfreq(self, n, d=1.0, *, dtype=None, device=None):
        return self.inexact(super().rfftfreq(n, dtype=dtype))

    def interp(self, x, xp, fp, left=None, right=None, period=None):
        value = super().interp(x, xp, fp)
        return self.retyped(value, tl.promote(self, value, self.widened(x, xp)))

    def polyval(self, p, x, *, unroll=16):
        return self.inexact(super().polyval(p, x))

    def polyder(self, p, m=1):
        return self.inexact(super().polyder(self.inexact(p), m))

    def polymul(self, a1, a2, *, trim_leading_zeros=False):
        return super().polymul(a1, a2) if trim_leading_zeros else self.convolve(a1, a2)

    def polydiv(self, u, v, *, trim_leading_zeros=False):
        u, v = self.operand(u), self.operand(v)
        (length,), (degree,), dtype = tl.require_rank(u, 1), tl.require_rank(v, 1), self.widened(u, v)
        rest = tl.some_size() if trim_leading_zeros else length
        return self.new((max(length - degree + 1, 1),), dtype, u, v), self.new((rest,), dtype, u, v)

    def poly(self, seq_of_zeros):
        x = self.inexact(self.lifted(seq_of_zeros, 1))
        shape = tl.require_rank(x, 1, 2)
        return self.new((shape[-1] + 1,), tl.dtype(x) if tl.certainly(len(shape) == 1) else tl.unknown(), x)

    def roots(self, p, *, strip_zeros=True):
        x = self.lifted(p, 1)
        return self.new((tl.some_size() if strip_zeros else tl.size(x, 0) - 1,), self.complex_of(tl.dtype(x)), x)

    # Linear algebra
    def matrix_rank(self, M, rtol=None, *, tol=None):
        x = self.operand(M)
        return self.new((), "int32", x) if tl.certainly(tl.rank(x) < 2) else super().matrix_rank(x, tol if rtol is None else rtol)

    def lstsq(self, a, b, rcond=None, *, numpy_resid=False):
        fit, residuals, rank, values = super().lstsq(*self._in_common(a, b))
        count = tl.some_size() if numpy_resid or not has_rank(fit) else tl.numel(tl.shape(fit)[1:])
        return fit, self.shaped(residuals, (count,)), self.retyped(rank, self.default_int), values

    def tensorsolve(self, a, b, axes=None):
        return self.retyped(super().tensorsolve(a, b, axes), self.widened(a, b))

    def solve(self, a, b):
        return super().solve(*self._in_common(a, b))

    def _in_common(self, a, b):
        dtype = self.widened(a, b)
        return self.retyped(self.operand(a), dtype), self.retyped(self.operand(b), dtype)

    def vector_norm(self, x, *, axis=None, keepdims=False, ord=2):
        value = super().vector_norm(x, axis=axis, keepdims=keepdims)
        is_inexact = tl.certainly(ord == 2) or tl.certainly(tl.dtype_kind(self.operand(x)) in ("float", "complex"))
        return value if is_inexact else self.retyped(value, tl.unknown())
