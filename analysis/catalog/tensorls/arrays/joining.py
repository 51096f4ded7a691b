"""Arrays put together and taken apart."""

import tensorls as tl
from tensorls.framework import warn_discarded
from tensorls.shapes import any_shape, flat_or_whole, grown, has_rank, is_sequence

from .base import ArrayBase, contents


class Joining(ArrayBase):
    def _joined(self, value, dtype, out):
        return self.finish(value if dtype is None else self.retyped(value, self.dtype_of(dtype)), out)

    def concatenate(self, arrays, axis=0, out=None, *, dtype=None, casting="same_kind"):
        self.read(arrays)
        if tl.is_tensor(arrays) and axis is not None:
            # The rows of one array are joined without being listed.
            row = tl.without_axis(tl.require_rank(arrays, 2, None), 0)
            shape = tl.with_size(row, axis, tl.size(row, axis) * tl.size(arrays, 0))
            return self._joined(self.shaped(self.operand(arrays), shape), dtype, out)
        parts = tl.map_items(self.ravel if axis is None else self.operand, arrays)
        return self._joined(tl.concatenate(self, parts, 0 if axis is None else tl.as_int(axis, "axis")), dtype, out)

    def stack(self, arrays, axis=0, out=None, *, dtype=None, casting="same_kind"):
        if tl.is_tensor(arrays):
            return self._joined(self.moveaxis(arrays, 0, axis), dtype, out)
        return self._joined(tl.stack(self, self.operands(arrays), axis), dtype, out)

    def vstack(self, tup, dtype=None, casting="same_kind"):
        return self.concatenate(tl.map_items(lambda a: self.lifted(a, 2), tup), 0, dtype=dtype)

    def hstack(self, tup, dtype=None, casting="same_kind"):
        parts = tl.map_items(lambda a: self.lifted(a, 1), tup)
        tl.require(len(parts) > 0, "invalid-argument", "needs at least one array")
        ranks = [tl.rank(part) for part in (parts[0], parts[-1]) if has_rank(part)]
        if not ranks:
            return self._joined(self.new(any_shape(), tl.promote(self, *parts), *parts), dtype, None)
        return self.concatenate(parts, 0 if ranks[0] == 1 else 1, dtype=dtype)

    def dstack(self, tup, dtype=None):
        return self.concatenate(tl.map_items(lambda a: self.lifted(a, 3), tup), 2, dtype=dtype)

    def _column(self, a):
        x = self.operand(a)
        if tl.certainly(tl.rank(x) >= 2):
            return x
        return self.shaped(x, (tl.numel(x), 1) if has_rank(x) else any_shape())

    def column_stack(self, tup):
        return self.concatenate(tl.map_items(self._column, tup), 1)

    def block(self, arrays):
        depth, first = 0, arrays
        while not tl.is_unknown(first) and isinstance(first, list) and tl.certainly(len(first) > 0):
            depth, first = depth + 1, first[0]
        if tl.is_unknown(first) or isinstance(first, list):
            return self.operand(tl.unknown())
        return self._block(arrays, depth, depth)

    def _block(self, part, depth, rank):
        if depth == 0:
            return self.array(part, ndmin=rank)
        parts = tl.map_items(lambda inner: self._block(inner, depth - 1, rank), part)
        highest = max(tl.map_items(tl.rank, parts))
        return self.concatenate(tl.map_items(lambda x: self.array(x, ndmin=highest), parts), -depth)

    def join_key(self, key, columns):
        """What `r_` and `c_` make of their subscript."""
        items = key if isinstance(key, tuple) else (key,)
        if any(tl.map_items(lambda item: isinstance(item, str), items)):
            return self.operand(tl.unknown())
        items = tl.map_items(lambda item: self.grid(item, False) if isinstance(item, slice) else item, items)
        parts = tl.map_items(self._column if columns else lambda item: self.lifted(item, 1), items)
        typed = tl.map_items(lambda item: item if isinstance(item, (int, float)) else self.operand(item), items)
        return self.retyped(self.concatenate(parts, -1 if columns else 0), tl.promote(self, *typed))

    def append(self, arr, values, axis=None):
        if tl.result_is_discarded():
            warn_discarded()
        return self.concatenate((arr, values), axis)

    def insert(self, arr, obj, values, axis=None):
        x, values = self.operand(arr), self.operand(values)
        shape, axis = flat_or_whole(x, axis), 0 if axis is None else axis
        places = self._places(obj, tl.size(shape, axis))
        if tl.certainly(tl.dtype(places) == "bool") or not has_rank(places) or not has_rank(values):
            count = tl.some_size()
        elif tl.certainly(tl.numel(places) == 1):
            block = self.array(values, ndmin=len(shape))
            count = tl.size(block, 0 if tl.rank(places) == 0 else axis)
        else:
            count = tl.numel(places) if tl.certainly(tl.numel(places) != 1) else tl.some_size()
        return self.shaped(x, grown(shape, axis, count))

    def _places(self, obj, length):
        if tl.is_unknown(obj) or not isinstance(obj, slice):
            return self.operand(obj)
        return tl.index(self, self.new((length,), self.default_int), obj)

    def delete(self, arr, obj, axis=None, **options):
        x = self.operand(arr)
        shape, axis = flat_or_whole(x, axis), 0 if axis is None else axis
        length = tl.size(shape, axis)
        places = self._places(obj, length)
        known = contents(places)
        if tl.is_tensor(obj):
            tl.require_dtype(places, "bool int", "indices")
        if known is not None:
            tl.index(self, self.new((length,), self.default_int), places)
        if not tl.certainly(tl.dtype_kind(places) == "int"):
            left = tl.some_size()
        elif isinstance(obj, slice) or tl.certainly(tl.numel(places) == 1):
            left = length - tl.numel(places)
        elif known is not None and tl.is_constant(known + (length,)):
            left = length - len({place % length for place in known})
        else:
            left = tl.some_size()
        return self.shaped(x, tl.with_size(shape, axis, left))

    def _split(self, ary, cuts, axis, how):
        x = self.operand(ary)
        if is_sequence(cuts):
            return list(tl.split(self, x, axis, "indices", tl.map_items(tl.as_int, cuts)))
        if tl.certainly(tl.rank(cuts) == 0):
            return list(tl.split(self, x, axis, how, int(cuts)))
        if tl.is_tensor(cuts) and has_rank(cuts):
            return list(tl.split(self, x, axis, "indices", tl.as_shape(cuts, minimum=None)))
        return list(tl.some_items(self.shaped(x, tl.with_size(x, axis, tl.unknown()))))

    def split(self, ary, indices_or_sections, axis=0):
        return self._split(ary, indices_or_sections, axis, "equal")

    def array_split(self, ary, indices_or_sections, axis=0):
        return self._split(ary, indices_or_sections, axis, "sections")

    def hsplit(self, ary, indices_or_sections):
        return self.split(ary, indices_or_sections, 1 if self.ndim(ary) > 1 else 0)

    def vsplit(self, ary, indices_or_sections):
        tl.require_rank(self.operand(ary), 2, None)
        return self.split(ary, indices_or_sections, 0)

    def dsplit(self, ary, indices_or_sections):
        return self.split(ary, indices_or_sections, 2)

    def unstack(self, x, *, axis=0):
        return tl.unstack(self, self.operand(x), axis)
