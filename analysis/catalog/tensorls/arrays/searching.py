"""Sorting, picking and counting."""

from collections import namedtuple

import tensorls as tl
from tensorls.shapes import any_shape, flat_or_whole, has_rank, is_sequence, replace_axis, taken_along

from .base import INTEGRAL, ArrayBase, contents

UniqueAllResult = namedtuple("UniqueAllResult", "values indices inverse_indices counts")
UniqueCountsResult = namedtuple("UniqueCountsResult", "values counts")
UniqueInverseResult = namedtuple("UniqueInverseResult", "values inverse_indices")


class Searching(ArrayBase):
    def sort(self, a, axis=-1, kind=None, order=None, *, stable=None, descending=False):
        return self.reordered(self.ravel(a)) if axis is None else self.reordered(a, tl.as_int(axis, "axis"))

    def argsort(self, a, axis=-1, kind=None, order=None, *, stable=None, descending=False):
        x = self.operand(a)
        x = self.ravel(x) if tl.certainly(tl.rank(x) == 0) else x
        return self.wrap(self.retyped(self.sort(x, axis), self.default_int), a)

    def partition(self, a, kth, axis=-1, kind="introselect", order=None):
        value = self.sort(a, axis)
        tl.require_rank(self.operand(kth), 0, 1, "kth")
        tl.require_dtype(self.operand(kth), "int", "kth")
        length = tl.size(value, -1 if axis is None else axis)
        for place in contents(self.operand(kth)) or ():
            tl.require(tl.numel(value) == 0 or -length <= place < length, "index-out-of-range", "kth is {}, but the axis has size {}", place, length)
        return value

    def argpartition(self, a, kth, axis=-1, kind="introselect", order=None):
        return self.retyped(self.partition(self.lifted(a, 1), kth, axis), self.default_int)

    def sort_complex(self, a):
        x = self.sort(a)
        wide = tl.dtype_kind(x) == "complex" or tl.dtype(x) in ("uint8", "int8", "uint16", "int16")
        return self.retyped(x, tl.promote(self, x, "complex64" if wide else self.default_complex))

    def lexsort(self, keys, axis=-1):
        stacked = self.stack(keys)
        if tl.certainly(tl.rank(stacked) > 1):
            tl.axis(tl.without_axis(stacked, 0), axis)
        return self.new(tl.without_axis(stacked, 0), self.default_int, stacked)

    def searchsorted(self, a, v, side="left", sorter=None, **options):
        a, v = self.operand(a), self.operand(v)
        tl.require_rank(a, 1, 1, "the sorted array")
        return self.new(tl.shape(v), self.default_int, a, v)

    def digitize(self, x, bins, right=False, **options):
        return self.searchsorted(bins, x)

    def nonzero(self, a, *, size=None, fill_value=None):
        x = self.operand(a)
        return self.index_arrays((self.data_size(size),), len(tl.require_rank(x, 1, None)), x)

    def flatnonzero(self, a, *, size=None, fill_value=None):
        return self.new((self.data_size(size),), self.default_int, self.operand(a))

    def argwhere(self, a, *, size=None, fill_value=None):
        x = self.operand(a)
        return self.new((self.data_size(size), tl.rank(x)), self.default_int, x)

    def take(self, a, indices, axis=None, out=None, mode="raise", **options):
        x, places = self.operand(a), self.operand(indices)
        shape, axis = flat_or_whole(x, axis), 0 if axis is None else axis
        if tl.is_tensor(indices):
            tl.require_dtype(places, INTEGRAL, "indices")
        if tl.certainly(mode == "raise") and contents(places) is not None:
            tl.index(self, self.new((tl.size(shape, axis),), self.default_int), places)
        return self.finish(self.new(replace_axis(shape, axis, tl.shape(places)), tl.dtype(x), x, places), out)

    def take_along_axis(self, arr, indices, axis=-1, **options):
        x, indices = self.operand(arr), self.operand(indices)
        tl.require_dtype(indices, "int", "indices")
        return self.new(taken_along(flat_or_whole(x, axis), indices, 0 if axis is None else axis), tl.dtype(x), x, indices)

    def compress(self, condition, a, axis=None, out=None, *, size=None, fill_value=0):
        x = self.operand(a)
        tl.require_rank(self.operand(condition), 1, 1, "the condition")
        shape = tl.with_size(flat_or_whole(x, axis), 0 if axis is None else axis, self.data_size(size))
        return self.finish(self.shaped(x, shape), out)

    def extract(self, condition, arr, **options):
        return self.compress(self.ravel(condition), arr, **options)

    def trim_zeros(self, filt, trim="fb", axis=None):
        if not tl.is_tensor(filt):
            return tl.unknown()
        return self.shaped(filt, tl.map_items(lambda size: tl.some_size(), tl.shape(filt)))

    def unique(self, ar, return_index=False, return_inverse=False, return_counts=False, axis=None, *, size=None, **options):
        x, count = self.operand(ar), self.data_size(size)
        results = (self.shaped(x, (count,) if axis is None else tl.with_size(x, axis, count)),)
        if return_index:
            results += (self.new((count,), self.default_int, x),)
        if return_inverse:
            results += (self.new(tl.shape(x) if axis is None else (tl.size(x, axis),), self.default_int, x),)
        if return_counts:
            results += (self.new((count,), self.default_int, x),)
        return results[0] if len(results) == 1 else results

    def unique_values(self, x, **options):
        return self.unique(x, **options)

    def unique_all(self, x, **options):
        return UniqueAllResult(*self.unique(x, True, True, True, **options))

    def unique_counts(self, x, **options):
        return UniqueCountsResult(*self.unique(x, return_counts=True, **options))

    def unique_inverse(self, x, **options):
        return UniqueInverseResult(*self.unique(x, return_inverse=True, **options))

    def union1d(self, ar1, ar2, assume_unique=False, *, size=None, fill_value=None):
        a, b = self.operand(ar1), self.operand(ar2)
        numbers = isinstance(ar1, (int, float)) or isinstance(ar2, (int, float))
        return self.new((self.data_size(size),), tl.unknown() if numbers else tl.promote(self, a, b), a, b)

    def intersect1d(self, ar1, ar2, assume_unique=False, return_indices=False, **options):
        common = self.union1d(ar1, ar2, **options)
        return (common,) + self.index_arrays(tl.shape(common), 2, common) if return_indices else common

    def setdiff1d(self, ar1, ar2, assume_unique=False, **options):
        return self.unique(ar1, **options)

    def isin(self, element, test_elements, assume_unique=False, invert=False, **options):
        return self.retyped(self.operand(element), "bool")

    def unravel_index(self, indices, shape, order="C"):
        indices = self.operand(indices)
        tl.require_dtype(indices, INTEGRAL, "indices")
        return self.index_arrays(tl.shape(indices), len(tl.as_shape(shape)), indices)

    def ravel_multi_index(self, multi_index, dims, mode="raise", order="C"):
        parts = self.operands(multi_index)
        return self.new(tl.broadcast(*parts), self.default_int, *parts)

    def bincount(self, x, weights=None, minlength=0, *, length=None):
        x = self.operand(x)
        tl.require_rank(x, 1)
        if tl.certainly(tl.numel(x) > 0):
            tl.require_dtype(x, INTEGRAL)
        if weights is None:
            return self.new((self.data_size(length),), self.default_int, x)
        weights = self.operand(weights)
        tl.same_shape(x, weights)
        return self.new((self.data_size(length),), self.widened(weights), x, weights)

    def histogram_bin_edges(self, a, bins=10, range=None, weights=None):
        x = self.operand(a)
        if isinstance(bins, str):
            return self.new((tl.some_size(),), self.averaged(tl.dtype(x)), x)
        edges = self.operand(bins)
        if not has_rank(edges):
            return self.new((tl.some_size(),), tl.unknown(), x)
        if tl.rank(edges) == 0:
            return self.new((tl.as_int(bins, "bins") + 1,), self.averaged(tl.dtype(x)), x)
        return self.shaped(edges, tl.require_rank(edges, 1, 1, "bins"))

    def histogram(self, a, bins=10, range=None, density=None, weights=None):
        edges = self.histogram_bin_edges(a, bins)
        dtype = self.default_int
        if weights is not None:
            tl.same_shape(self.operand(a), self.operand(weights))
            dtype = tl.dtype(self.operand(weights))
        return self.new((tl.size(edges, 0) - 1,), self.default_float if density else dtype, edges), edges

    def histogramdd(self, sample, bins=10, range=None, density=None, weights=None):
        columns = sample if is_sequence(sample) else tl.unstack(self, self.column_stack((sample,)), 1)
        if not tl.is_exact(columns) or tl.is_unknown(bins):
            return self.new(any_shape(), self.default_float), tl.unknown()
        each = bins if is_sequence(bins) and len(bins) == len(columns) else [bins] * len(columns)
        edges = [self.histogram_bin_edges(column, own) for column, own in zip(columns, each)]
        return self.new(tuple([tl.size(edge, 0) - 1 for edge in edges]), self.default_float, *edges), edges

    def histogram2d(self, x, y, bins=10, range=None, density=None, weights=None):
        tl.same_shape(tl.require_rank(self.operand(x), 1), self.operand(y))
        counts, edges = self.histogramdd(tl.unstack(self, self.stack((x, y))), bins)
        return counts, edges[0], edges[1]

    def packbits(self, a, axis=None, bitorder="big"):
        x = self.operand(a)
        tl.require_dtype(x, INTEGRAL)
        shape, axis = flat_or_whole(x, axis), 0 if axis is None else axis
        return self.new(tl.with_size(shape, axis, (tl.size(shape, axis) + 7) // 8), "uint8", x)

    def unpackbits(self, a, axis=None, count=None, bitorder="big"):
        x = self.operand(a)
        tl.require_dtype(x, "uint8")
        shape, axis = flat_or_whole(x, axis), 0 if axis is None else axis
        bits = 8 * tl.size(shape, axis)
        return self.new(tl.with_size(shape, axis, bits if count is None else count if count >= 0 else bits + count), "uint8", x)
