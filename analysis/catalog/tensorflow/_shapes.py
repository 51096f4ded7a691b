"""TensorShape: what a graph knows of a shape. A size that it leaves open is None here, and a symbol in tensors."""

import tensorls as tl
from tensorls.shapes import any_shape


def static_sizes(x):
    shape = tl.shape(x)
    if tl.certainly(tl.field(x, "traced")) and not tl.is_constant(shape):
        return tl.map_items(lambda size: None if tl.is_open(size) else size, shape)
    return shape


def is_unranked(dims):
    return not tl.is_unknown(dims) and (dims is None or type(dims) is UnknownShape)


def _opened(size):
    return tl.open_size() if not tl.is_unknown(size) and size is None else tl.as_int(size)


def opened(dims):
    """The shape of a tensor that stands for all that fit `dims`."""
    if tl.is_unknown(dims) or dims is None or is_unranked(dims):
        return any_shape()
    return tl.map_items(_opened, TensorShape(dims))


def require_fit(x, dims, name="the tensor"):
    """The shape of `x`, with what `dims` adds to it."""
    if tl.is_unknown(dims) or is_unranked(dims) or not tl.is_exact(TensorShape(dims)):
        return tl.shape(x)
    dims = TensorShape(dims)
    tl.require(tl.rank(x) == len(dims), "rank-mismatch", "{} is {}, which does not fit {}", name, x, dims)
    shape = tl.require_rank(x, len(dims))
    return tuple([size if want is None else tl.same_size(size, want, "{} is {}, which does not fit {}", name, x, dims)
                  for size, want in zip(shape, dims)])


def _dimension(size):
    return None if not tl.is_unknown(size) and size is None else tl.as_int(size)


class _Lattice:
    def is_subtype_of(self, other):
        if tl.is_unknown(other):
            return tl.some_bool()
        if not isinstance(other, _Lattice):
            return False
        if other.rank is None or self.rank is None:
            return other.rank is None
        return self.rank == other.rank and all([wide is None or size == wide for size, wide in zip(self, other)])

    def most_specific_common_supertype(self, others):
        joined = self
        for other in others:
            if not isinstance(other, _Lattice):
                return None
            joined = joined.most_specific_compatible_shape(other)
        return joined

    def most_specific_compatible_shape(self, other):
        other = TensorShape(other)
        if self.rank is None or other.rank is None or self.rank != other.rank:
            return UnknownShape()
        return TensorShape([left if left == right else None for left, right in zip(self, other)])

    def is_compatible_with(self, other):
        other = TensorShape(other)
        if self.rank is None or other.rank is None:
            return True
        return self.rank == other.rank and all([a is None or b is None or a == b for a, b in zip(self, other)])

    def assert_is_compatible_with(self, other):
        require_fit(opened(self), other, "the shape")

    def merge_with(self, other):
        self.assert_is_compatible_with(other)
        other = TensorShape(other)
        if self.rank is None or other.rank is None:
            return other if self.rank is None else self
        return TensorShape([right if left is None else left for left, right in zip(self, other)])

    def assert_has_rank(self, rank):
        tl.require_rank(opened(self), rank, rank, "the shape")

    def with_rank(self, rank):
        return self.merge_with([None] * rank)

    def with_rank_at_least(self, rank):
        tl.require_rank(opened(self), rank, None, "the shape")
        return self

    def with_rank_at_most(self, rank):
        tl.require_rank(opened(self), 0, rank, "the shape")
        return self

    def is_fully_defined(self):
        return self.rank is not None and None not in self

    def num_elements(self):
        return tl.numel(self) if self.is_fully_defined() else None

    def concatenate(self, other):
        other = TensorShape(other)
        return UnknownShape() if self.rank is None or other.rank is None else TensorShape((*self, *other))

    def __add__(self, other):
        return self.concatenate(other)

    def __radd__(self, other):
        return TensorShape(other).concatenate(self)

    def __eq__(self, other):
        if tl.is_unknown(other):
            return tl.some_bool()
        if other is not None and not isinstance(other, (tuple, list, int, _Lattice)):
            return tl.some_bool()
        other = TensorShape(other)
        if self.rank is None or other.rank is None:
            return self.rank is None and other.rank is None
        return tuple(self) == tuple(other)

    def __ne__(self, other):
        return not self == other

    def __bool__(self):
        return self.rank is not None

    ndims = property(lambda self: self.rank)


class TensorShape(_Lattice, tuple):
    __module__ = "tensorflow"
    __layout__ = "shape"

    def __new__(cls, dims):
        if tl.is_unknown(dims):
            return tl.unknown()
        if is_unranked(dims):
            return UnknownShape()
        if isinstance(dims, int):
            dims = (dims,)
        return tuple.__new__(cls, tl.map_items(_dimension, dims))

    def __init__(self, dims):
        pass

    rank = property(lambda self: len(self))

    def as_list(self):
        return list(self)


class UnknownShape(_Lattice):
    """TensorShape(None), of which even the rank is open."""

    __name__ = "TensorShape"
    rank = dims = None

    def __stands_for__(self, cls):
        return cls is TensorShape

    def __getitem__(self, key):
        return self if isinstance(key, slice) else None


def static_shape(x):
    return tuple.__new__(TensorShape, static_sizes(x))
