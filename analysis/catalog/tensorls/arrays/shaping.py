"""The same elements in another arrangement."""

import tensorls as tl
from tensorls import linalg
from tensorls.shapes import any_shape, at_least, flat_or_whole, has_rank, is_sequence, size_of

from .base import ArrayBase, contents, number_in


def _one_or_all(arrays):
    return arrays[0] if len(arrays) == 1 else arrays


def _shape_3d(x):
    if tl.certainly(tl.rank(x) >= 3):
        return tl.shape(x)
    return at_least(x, 2) + (1,) if has_rank(x) else any_shape()


class Shaping(ArrayBase):
    def shape(self, a):
        return self.operand(a).shape

    def ndim(self, a):
        return tl.rank(self.operand(a))

    def size(self, a, axis=None):
        x = self.operand(a)
        return tl.numel(x if axis is None else tl.map_items(lambda along: tl.size(x, along), tl.axes(x, axis)))

    @tl.aliases(newshape="shape")
    def reshape(self, a, shape, order="C", *, copy=None):
        sizes = tl.map_items(lambda size: -1 if tl.certainly(size < 0) else size, tl.as_shape(shape, minimum=None))
        return self.wrap(tl.reshape(self, self.operand(a), sizes), a)

    def ravel(self, a, order="C"):
        return tl.reshape(self, self.operand(a), (-1,)) if contents(a) else self.resize(a, self.size(a))

    def resize(self, a, new_shape):
        return self.shaped(self.operand(a), tl.as_shape(new_shape))

    def squeeze(self, a, axis=None):
        x = self.operand(a)
        if tl.certainly(tl.rank(x) == 0) and (tl.certainly(axis == 0) or tl.certainly(axis == -1)):
            return x
        return self.wrap(tl.squeeze(self, x, axis, strict=True), a)

    def expand_dims(self, a, axis):
        return tl.unsqueeze(self, self.operand(a), axis)

    def transpose(self, a, axes=None):
        return self.wrap(tl.permute(self, self.operand(a), axes), a)

    def matrix_transpose(self, x):
        x = self.operand(x)
        tl.require_rank(x, 2, None)
        return tl.swap_axes(self, x, -2, -1)

    def swapaxes(self, a, axis1, axis2):
        return self.wrap(tl.swap_axes(self, self.operand(a), axis1, axis2), a)

    def moveaxis(self, a, source, destination):
        return tl.move_axes(self, self.operand(a), source, destination)

    def rollaxis(self, a, axis, start=0):
        x = self.operand(a)
        if not has_rank(x):
            return self.shaped(x, any_shape())
        axis, start = tl.axis(x, axis), start + tl.rank(x) if start < 0 else start
        return tl.move_axes(self, x, axis, start - 1 if axis < start else start)

    def lifted(self, a, rank):
        x = self.operand(a)
        if tl.certainly(tl.rank(x) >= rank):
            return x
        return self.shaped(x, _shape_3d(x) if rank == 3 else at_least(x, rank))

    def atleast_1d(self, *arys):
        return _one_or_all(tl.map_items(lambda a: self.lifted(a, 1), arys))

    def atleast_2d(self, *arys):
        return _one_or_all(tl.map_items(lambda a: self.lifted(a, 2), arys))

    def atleast_3d(self, *arys):
        return _one_or_all(tl.map_items(lambda a: self.lifted(a, 3), arys))

    def broadcast_to(self, array, shape, subok=False):
        x = self.operand(array)
        return self.shaped(x, tl.broadcast_to(x, tl.as_shape(shape)))

    def broadcast_arrays(self, *args, subok=False):
        arrays = self.operands(args)
        shape = tl.broadcast(*arrays)
        return tl.map_items(lambda x: self.shaped(x, shape), arrays)

    def broadcast_shapes(self, *args):
        return tuple(tl.broadcast(*tl.map_items(tl.as_shape, args)))

    def reordered(self, a, axes=None):
        x = self.operand(a)
        tl.axes(x, axes)
        return self.shaped(x, tl.shape(x))

    def flip(self, m, axis=None):
        return self.reordered(m, axis)

    def flipud(self, m):
        return self.reordered(m, 0)

    def fliplr(self, m):
        return self.reordered(m, 1)

    def roll(self, a, shift, axis=None):
        x = self.operand(a)
        if axis is not None:
            tl.map_items(lambda along: tl.axis(x, along), axis if is_sequence(axis) else (axis,))
        return self.reordered(x)

    def rot90(self, m, k=1, axes=(0, 1)):
        x = self.reordered(m, axes)
        return tl.swap_axes(self, x, axes[0], axes[1]) if k % 2 == 1 else x

    def tile(self, A, reps):
        return tl.tile(self, self.operand(A), tl.as_shape(reps))

    def repeat(self, a, repeats, axis=None, *, total_repeat_length=None):
        x, counts = self.operand(a), self.operand(repeats)
        tl.require_rank(counts, 0, 1, "repeats")
        shape = flat_or_whole(x, axis)
        axis = 0 if axis is None else axis
        length = tl.size(shape, axis)
        tl.broadcast_to(counts, (length,))
        known = contents(counts)
        if number_in(repeats) is not None and isinstance(number_in(repeats), int):
            known = (size_of(repeats, "repeats"),)
        if known is None or total_repeat_length is not None:
            total = self.data_size(total_repeat_length)
        else:
            total = length * known[0] if len(known) == 1 else sum(known)
        return self.shaped(x, tl.with_size(shape, axis, total))

    def pad(self, array, pad_width, mode="constant", **options):
        x = self.operand(array)
        if isinstance(pad_width, dict) and has_rank(x):
            rank = tl.rank(x)
            widths = [pad_width.get(axis, pad_width.get(axis - rank, 0)) for axis in range(rank)]
            pad_width = [tl.ints(width, 2) for width in widths]
        widths = self.convert_data(pad_width)
        tl.require_dtype(widths, "int", "pad_width")
        tl.broadcast_to(widths, (tl.rank(x), 2))
        if not has_rank(x):
            return self.shaped(x, any_shape())
        flat = contents(widths) if tl.is_tensor(pad_width) else _flat_ints(pad_width)
        if flat is None or not has_rank(widths) or not tl.is_constant(tl.shape(widths)):
            return self.shaped(x, tl.map_items(lambda size: size + tl.some_size(), tl.shape(x)))
        rows, columns = at_least(widths, 2)
        starts = [axis % rows * columns for axis in range(tl.rank(x))]
        pairs = [(size_of(flat[at], "a width"), size_of(flat[at + columns - 1], "a width")) for at in starts]
        return self.shaped(x, tl.padded(x, pairs))

    def tril(self, m, k=0):
        x = self.operand(m)
        shape = tl.require_rank(x, 1, None)
        if tl.certainly(len(shape) >= 2):
            return self.rewritten(x)
        return self.shaped(x, shape + shape if has_rank(x) else any_shape())

    def triu(self, m, k=0):
        return self.tril(m, k)

    def diagonal(self, a, offset=0, axis1=0, axis2=1):
        x = self.operand(a)
        return self.shaped(x, linalg.diagonal(x, tl.as_int(offset), axis1, axis2))

    def diag(self, v, k=0):
        x = self.operand(v)
        return self.shaped(x, linalg.diag(x, tl.as_int(k)))

    def diagflat(self, v, k=0):
        x = self.operand(v)
        return self.shaped(x, linalg.diagonal_matrix(x, tl.as_int(k)))


def _flat_ints(value):
    """The ints in nested sequences, or None if their count is not known."""
    if not is_sequence(value):
        return (tl.as_int(value),) if tl.is_unknown(value) or number_in(value) is not None else contents(value)
    parts = tl.map_items(_flat_ints, value)
    if not tl.is_exact(parts) or any([part is None for part in parts]):
        return None
    return tuple([item for part in parts for item in part])
