"""New arrays."""

import math

import tensorls as tl
from tensorls.shapes import any_shape, at_least, is_sequence, single_axis, size_of, triangle_count

from .base import ArrayBase, holding, is_integral, number_in


class Creation(ArrayBase):
    def fresh(self, shape, dtype, order="C"):
        return tl.tensor(self.tensor, shape, dtype, device=self.default_device,
                         contiguous=True if tl.certainly(order == "C") else None)

    def array(self, object, dtype=None, *, ndmin=0, **options):
        wanted = self.dtype_of(dtype)
        if tl.is_unknown(wanted) and not tl.is_tensor(object):
            # Objects may be ragged, and records swallow an axis.
            return self.new(any_shape(), wanted)
        made = self.convert_data(object)
        if dtype is not None:
            made = self.astype(made, dtype)
        return tl.like(made) if tl.certainly(ndmin == 0) else self.shaped(made, at_least(made, ndmin))

    def convert_data(self, data):
        """An array from what an explicit conversion accepts."""
        return holding(self.operand(data), number_in(data))

    def asarray(self, a, dtype=None, order=None, **options):
        return self.array(a, dtype)

    def astype(self, x, dtype, **options):
        x, dtype = self.operand(x), self.dtype_of(dtype, self.default_float)
        if tl.certainly(dtype in ("int64", "int32")) and tl.certainly(tl.dtype_kind(x) == "int"):
            return tl.like(x, dtype=dtype, weak=False)
        return holding(self.retyped(x, dtype), number_in(x))

    def copy(self, a, order="K", subok=False):
        return tl.like(self.operand(a), contiguous=True if tl.certainly(order == "C") else None)

    def zeros(self, shape, dtype=None, order="C", *, device=None, like=None):
        self.read(shape)
        return self.fresh(tl.as_shape(shape), self.dtype_of(dtype, self.default_float), order)

    def ones(self, shape, dtype=None, order="C", *, device=None, like=None):
        return self.zeros(shape, dtype, order)

    def empty(self, shape, dtype=None, order="C", *, device=None, like=None):
        return self.zeros(shape, dtype, order)

    def full(self, shape, fill_value, dtype=None, order="C", *, device=None, like=None):
        fill = self.operand(fill_value)
        made = self.fresh(tl.broadcast_to(fill, tl.as_shape(shape)), self.dtype_of(dtype, tl.dtype(fill)), order)
        return tl.like(made, weak=tl.field(fill, "weak") if dtype is None else False)

    def zeros_like(self, a, dtype=None, order="K", subok=True, shape=None, *, device=None):
        a = self.operand(a)
        return self.fresh(tl.shape(a) if shape is None else tl.as_shape(shape), self.dtype_of(dtype, tl.dtype(a)), order)

    def ones_like(self, a, dtype=None, order="K", subok=True, shape=None, *, device=None):
        return self.zeros_like(a, dtype, order, subok, shape)

    def empty_like(self, prototype, dtype=None, order="K", subok=True, shape=None, *, device=None):
        return self.zeros_like(prototype, dtype, order, subok, shape)

    def full_like(self, a, fill_value, dtype=None, order="K", subok=True, shape=None, *, device=None):
        made = self.zeros_like(a, dtype, order, subok, shape)
        tl.assign(self, made, ..., fill_value)
        return made

    def eye(self, N, M=None, k=0, dtype=None, order="C", *, device=None, like=None):
        return self.zeros((N, N if M is None else M), dtype, order)

    def identity(self, n, dtype=None, *, like=None):
        return self.eye(n, dtype=dtype)

    def _count(self, stop):
        """A size that may be given as a float."""
        return tl.numel(self.arange(stop))

    def tri(self, N, M=None, k=0, dtype=None, *, like=None):
        return self.eye(self._count(N), self._count(N if M is None else M), k, dtype)

    def arange(self, start=0, stop=None, step=None, dtype=None, *, device=None, like=None):
        if stop is None:
            start, stop = 0, start
        bounds = (start, stop, 1 if step is None else step)
        dtype = self.dtype_of(dtype, tl.promote(self, self.default_int if is_integral(tl.promote(self, *bounds))
                                                else self.default_float, *bounds))
        for bound in bounds:
            tl.require(tl.numel(bound) == 1, "shape-mismatch", "a bound must be one number, not {}", bound)
        start, stop, step = tl.map_items(number_in, bounds)
        if start is None or stop is None or step is None:
            return self.fresh((tl.some_size(),), dtype)
        tl.require(step != 0, "invalid-argument", "the step must not be zero")
        if not (isinstance(start, int) and isinstance(stop, int) and isinstance(step, int)):
            count = math.ceil((stop - start) / step) if tl.is_constant((start, stop, step)) else tl.some_size()
            return self.fresh((max(count, 0),), dtype)
        count = (stop - start + step - 1) // step if tl.certainly(step > 0) else -((start - stop) // step)
        # An invented caller passes no negative count.
        return self.fresh((count if tl.inputs_invented() and not tl.is_constant(count) else max(count, 0),), dtype)

    def linspace(self, start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=0, *, device=None):
        ends = tl.elementwise(self, "same", start, stop)
        natural = self.averaged(tl.dtype(ends))
        made = self.new(tl.with_axis(ends, single_axis(axis), size_of(num, "num")), self.dtype_of(dtype, natural), ends)
        return (made, self.retyped(ends, natural)) if retstep else made

    def logspace(self, start, stop, num=50, endpoint=True, base=10.0, dtype=None, axis=0):
        return self.linspace(tl.elementwise(self, "same", start, base), stop, num, dtype=dtype, axis=axis)

    def geomspace(self, start, stop, num=50, endpoint=True, dtype=None, axis=0):
        made = self.linspace(start, stop, num, axis=axis)
        return self.retyped(made, self.dtype_of(dtype, self.widened(made)))

    def meshgrid(self, *xi, copy=True, sparse=False, indexing="xy"):
        if not tl.is_exact(xi):
            return tl.some_items(self.operand(tl.unknown()))
        vectors = self.operands(xi)
        axes = list(range(len(vectors)))
        if indexing == "xy" and len(axes) > 1:
            axes[0], axes[1] = 1, 0
        lines = [tl.with_size((1,) * len(axes), axis, tl.numel(vector)) for axis, vector in zip(axes, vectors)]
        return tuple([self.shaped(x, line if sparse else tl.broadcast(*lines)) for x, line in zip(vectors, lines)])

    def ix_(self, *args):
        vectors = tl.map_items(self._index_vector, args)
        return self.meshgrid(*vectors, sparse=True, indexing="ij")

    def _index_vector(self, value):
        vector = self.operand(value)
        tl.require_rank(vector, 1)
        return self.flatnonzero(vector) if tl.dtype(vector) == "bool" else vector

    def indices(self, dimensions, dtype=None, sparse=False):
        shape, dtype = tl.as_shape(dimensions), self.dtype_of(dtype, self.default_int)
        if sparse:
            return self.meshgrid(*tl.map_items(lambda size: self.fresh((size,), dtype), shape), sparse=True, indexing="ij")
        return self.fresh((len(shape),) + shape, dtype)

    def grid(self, key, sparse):
        """What `mgrid` and `ogrid` make of slices. An imaginary step is a count."""
        if isinstance(key, slice):
            if isinstance(key.step, complex):
                return self.fresh((size_of(int(abs(key.step))),), self.default_float)
            return self.arange(0 if key.start is None else key.start, key.stop, key.step)
        if not is_sequence(key):
            return tl.unknown()
        vectors = tl.map_items(lambda part: self.operand(self.grid(part, sparse)), key)
        dtype = tl.promote(self, *vectors)
        grids = self.meshgrid(*[self.retyped(vector, dtype) for vector in vectors], sparse=sparse, indexing="ij")
        return grids if sparse else self.stack(grids)

    def fromfunction(self, function, shape, *, dtype=float, like=None, **options):
        return function(*tl.unstack(self, self.indices(shape, dtype)), **options)

    def diag_indices(self, n, ndim=2):
        return self.index_arrays(tl.shape(self.arange(n)), ndim)

    def diag_indices_from(self, arr):
        return self.diag_indices(tl.size(arr, 0), tl.rank(arr))

    def tril_indices(self, n, k=0, m=None):
        return self.index_arrays((triangle_count(self._count(n), self._count(n if m is None else m), k),), 2)

    def triu_indices(self, n, k=0, m=None):
        return self.tril_indices(n if m is None else m, -k, n)

    def tril_indices_from(self, arr, k=0):
        rows, columns = tl.require_rank(arr, 2)
        return self.tril_indices(rows, k, columns)

    def triu_indices_from(self, arr, k=0):
        rows, columns = tl.require_rank(arr, 2)
        return self.triu_indices(rows, k, columns)

    def vander(self, x, N=None, increasing=False):
        x = self.operand(x)
        (count,) = tl.require_rank(x, 1)
        return self.new((count, count if N is None else size_of(N)), tl.promote(self, x, self.default_int), x)

    def window(self, M):
        return self.fresh((self._count(M) if tl.certainly(is_integral(self.operand(M))) else tl.some_size(),), self.default_float)

    def kaiser(self, M, beta):
        return self.window(M)
