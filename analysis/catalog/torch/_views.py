"""Reshaping and rearranging one tensor."""

import tensorls as tl
from tensorls.storage import shared

from . import _dtypes
from ._core import ALIASES, TORCH, finish, listed_ints, result, tensor, warn_discarded

__aliases__ = ALIASES


def _sizes(positional, named):
    if named is not None:
        return named
    if tl.certainly(len(positional) == 0):
        tl.fail("invalid-argument", "the sizes are missing")
    return positional


def reshape(input, shape):
    if tl.result_is_discarded():
        warn_discarded()
    return shared(tl.reshape(TORCH, input, listed_ints(shape, "shape")), input)


def _reshape(self, *sizes, shape=None):
    if tl.result_is_discarded():
        warn_discarded()
    return shared(tl.reshape(TORCH, self, sizes if sizes else _sizes(sizes, shape)), self)


def _view(self, *sizes, size=None, dtype=None):
    if tl.result_is_discarded():
        warn_discarded()
    if tl.certainly(len(sizes) == 1) and tl.certainly(isinstance(sizes[0], _dtypes.dtype)):
        dtype = sizes[0]
    if dtype is not None:
        return _view_as_dtype(self, dtype)
    return shared(tl.reshape(TORCH, self, sizes if sizes else _sizes(sizes, size), True), self)


def _view_as_dtype(input, dtype):
    old, new = input.dtype.itemsize, dtype.itemsize
    if tl.certainly(old == new):
        return tl.like(input, dtype=dtype, contents=None)
    last = tl.size(input, -1) * old // new if tl.is_constant((old, new)) else tl.some_size()
    return tl.like(input, dtype=dtype, shape=tl.with_size(input, -1, last))


def _view_as(self, other):
    return tl.reshape(TORCH, self, tl.shape(tensor(other)), True)


def _reshape_as(self, other):
    return tl.reshape(TORCH, self, tl.shape(tensor(other)))


def flatten(input, start_dim=0, end_dim=-1):
    if tl.result_is_discarded():
        warn_discarded()
    return shared(tl.flatten(TORCH, input, start_dim, end_dim), input)


def ravel(input):
    return tl.like(tl.flatten(TORCH, input), contiguous=True)


def unflatten(input, dim, sizes):
    return tl.unflatten(TORCH, input, dim, sizes)


def squeeze(input, *dims, dim=None):
    if tl.result_is_discarded():
        warn_discarded()
    return tl.squeeze(TORCH, input, dims if dims else dim)


def unsqueeze(input, dim):
    if tl.result_is_discarded():
        warn_discarded()
    return shared(tl.unsqueeze(TORCH, input, tl.as_int(dim, "dim")), input)


def permute(input, dims):
    return tl.permute(TORCH, input, listed_ints(dims, "dims"))


def _permute(self, *order, dims=None):
    if tl.result_is_discarded():
        warn_discarded()
    return tl.permute(TORCH, self, order if order else _sizes(order, dims))


@tl.aliases(axis0="dim0", axis1="dim1")
def transpose(input, dim0, dim1=None):
    if dim1 is None:
        tl.fail("invalid-argument", "it swaps two axes and needs both; .permute() takes a whole order")
    if tl.result_is_discarded():
        warn_discarded()
    return tl.swap_axes(TORCH, input, dim0, dim1)


swapaxes = swapdims = transpose


def t(input):
    tl.require_rank(input, 0, 2)
    return tl.permute(TORCH, input)


def adjoint(input):
    if not tl.certainly(tl.rank(input) == 0):
        tl.require_rank(input, 2, None)
    return tl.swap_axes(TORCH, input, -2 if tl.possibly(tl.rank(input) > 0) else -1, -1)


def movedim(input, source, destination):
    return tl.move_axes(TORCH, input, source, destination)


moveaxis = movedim


def _expand(self, *sizes, size=None, implicit=False):
    if tl.result_is_discarded():
        warn_discarded()
    return tl.expand(TORCH, self, sizes if sizes else _sizes(sizes, size))


def _expand_as(self, other):
    return tl.expand(TORCH, self, tl.shape(tensor(other)))


def broadcast_to(input, *sizes, size=None):
    return tl.expand(TORCH, input, _sizes(sizes, size))


def broadcast_tensors(*tensors):
    shape = tl.broadcast(*tensors)
    return tl.map_items(lambda each: tl.like(tensor(each), cls=TORCH.tensor, shape=shape), tensors)


def broadcast_shapes(*shapes):
    from ._types import Size

    return Size(tl.shape(tl.broadcast(*tl.map_items(tl.as_shape, shapes))))


def _repeat(self, *sizes, repeats=None):
    counts = tl.as_shape(_sizes(sizes, repeats))
    if tl.certainly(len(counts) < tl.rank(self)):
        tl.fail("rank-mismatch", "it needs a count for each axis of {}, but got {}", self, counts)
    if tl.is_exact(counts) and not tl.is_exact(tl.shape(self)):
        return result(tl.shape((None,) * len(counts)), tl.dtype(self), self)
    return tl.tile(TORCH, self, counts)


def tile(input, *counts, dims=None):
    return tl.tile(TORCH, input, _sizes(counts, dims))


def repeat_interleave(input, repeats=None, dim=None, *, output_size=None):
    total = tl.some_size() if output_size is None else tl.as_int(output_size)
    if repeats is None:
        return result((total,), tl.dtype(input), input)
    if dim is None:
        input, dim = tl.flatten(TORCH, input), 0
    size = tl.size(input, dim)
    if tl.is_tensor(repeats):
        tl.require_rank(repeats, 0, 1, "repeats")
        tl.require_dtype(repeats, "int", "repeats")
        if tl.certainly(tl.numel(repeats) != 1):
            tl.same_size(tl.numel(repeats), size, "there are {} counts for {} items")
            if output_size is None:
                total = tl.as_int(tl.reduce(TORCH, repeats, op="+"))
        elif tl.certainly(tl.numel(repeats) == 1):
            total = size * tl.as_int(repeats) if output_size is None else total
    elif not tl.is_unknown(repeats) or tl.inputs_invented():
        total = size * tl.as_shape((tl.as_int(repeats, "repeats"),))[0]
    return result(tl.with_size(input, dim, total), tl.dtype(input), input)


def _at_least(rank, widen):
    def one(input):
        input = tensor(input)
        if tl.certainly(tl.rank(input) >= rank):
            return input
        shape = tl.shape(input)
        return tl.reshape(TORCH, input, widen(shape) if tl.is_exact(shape) else tl.shape(tl.unknown()))

    def function(*tensors):
        if len(tensors) != 1:
            return tl.map_items(one, tensors)
        return (
            tl.map_items(one, tensors[0])
            if tl.certainly(isinstance(tensors[0], (tuple, list)))
            else one(tensors[0])
        )

    return function


atleast_1d = _at_least(1, lambda shape: (1,))
atleast_2d = _at_least(2, lambda shape: (1,) * (2 - len(shape)) + shape)
atleast_3d = _at_least(3, lambda shape: (1,) * (2 - len(shape)) + shape + (1,))


def narrow(input, dim, start, length):
    size = tl.size(tensor(input), dim)
    start, length = tl.as_int(start, "start"), tl.as_shape((tl.as_int(length, "length"),))[0]
    if tl.certainly(start < -size) or tl.certainly((start + size if start < 0 else start) + length > size):
        tl.fail(
            "index-out-of-range",
            "{} items from {} do not fit in the {} of axis {} of {}",
            length,
            start,
            size,
            dim,
            input,
        )
    return result(tl.with_size(input, dim, length), tl.dtype(input), input)


def select(input, dim, index):
    size, index = tl.size(tensor(input), dim), tl.as_int(index, "index")
    if tl.certainly(index < -size) or tl.certainly(index >= size):
        tl.fail("index-out-of-range", "index {} is out of range for axis {} of {}", index, dim, input)
    return result(tl.without_axis(input, dim), tl.dtype(input), input)


def _unfold(self, dimension, size, step):
    size, step = tl.as_int(size), tl.as_int(step, "step")
    scalar = tl.certainly(tl.rank(self) == 0)
    length = 1 if scalar else tl.size(self, dimension)
    if tl.certainly(size > length):
        tl.fail(
            "shape-mismatch",
            "a window of {} does not fit in the {} of axis {} of {}",
            size,
            length,
            dimension,
            self,
        )
    if tl.certainly(step < 1):
        tl.fail("invalid-argument", "the step must be at least 1, not {}", step)
    windows = () if scalar else tl.with_size(self, dimension, (length - size) // step + 1)
    return result(windows + (size,), tl.dtype(self), self)


def as_strided(input, size, stride, storage_offset=None):
    shape = tl.as_shape(size)
    tl.same_size(len(shape), len(tl.as_shape(stride)), "there are {} sizes but {} strides")
    return result(shape, tl.dtype(input), tensor(input))


def _sum_to_size(self, *sizes, size=None):
    shape = tl.as_shape(_sizes(sizes, size))
    tl.broadcast_to(shape, self)
    dtype = tl.dtype(self)
    if tl.certainly(tl.dtype_kind(self) in ("bool", "int")) and (shape == () or shape != tl.shape(self)):
        dtype = "int64"
    return result(shape, dtype, self)


def _rearranged(input):
    return result(tl.shape(tensor(input)), tl.dtype(input), input, contiguous="inputs")


def flip(input, dims):
    tl.axes(input, listed_ints(dims, "dims"), scalar=True)
    contents = tl.field(input, "contents")
    if isinstance(contents, tuple) and tl.certainly(tl.rank(input) == 1 and dims not in ((), [], ((),))):
        return tl.like(_rearranged(input), contents=contents[::-1])
    return _rearranged(input)


def _flip(self, *axes, dims=None):
    return flip(self, (_sizes(axes, dims),))


def fliplr(input):
    tl.require_rank(input, 2, None)
    return _rearranged(input)


def flipud(input):
    tl.require_rank(input, 1, None)
    return _rearranged(input)


def roll(input, shifts, dims=None):
    if dims is not None and not tl.is_unknown(dims) and not tl.certainly(dims == ()):
        axes = tl.as_shape(dims, None)
        if not tl.is_unknown(shifts):
            tl.same_size(len(tl.as_shape(shifts, None)), len(axes), "there are {} shifts for {} axes")
        if tl.possibly(tl.numel(input) != 0):
            tl.map_items(lambda dim: tl.axis(input, dim), axes)
    return _rearranged(input)


def rot90(input, k=1, dims=(0, 1)):
    tl.require_rank(input, 2, None)
    first, second = tl.ints(tl.axes(input, dims), 2, "dims")
    turned = tl.swap_axes(TORCH, input, first, second) if k % 2 else input
    return result(tl.shape(turned), tl.dtype(input), input)


def tril(input, diagonal=0, *, out=None):
    tl.require_rank(input, 2, None)
    return finish(_rearranged(input), out)


triu = tril


def _diagonal_length(rows, columns, offset):
    if tl.certainly(offset == 0):
        return min(rows, columns)
    return max(min(rows + min(offset, 0), columns - max(offset, 0)), 0)


def diagonal(input, offset=0, dim1=0, dim2=1):
    rest = tl.reduced(tensor(input), tl.axes(input, (dim1, dim2)))
    length = _diagonal_length(tl.size(input, dim1), tl.size(input, dim2), tl.as_int(offset))
    return result(rest + (length,), tl.dtype(input), input)


def diag_embed(input, offset=0, dim1=-2, dim2=-1):
    side = tl.size(tensor(input), -1) + abs(tl.as_int(offset))
    square = result(tl.without_axis(input, -1) + (side, side), tl.dtype(input), input)
    return (
        square
        if tl.certainly(dim1 == -2 and dim2 == -1)
        else tl.move_axes(TORCH, square, (-2, -1), (dim1, dim2))
    )


def diag(input, diagonal=0, *, out=None):
    shape = tl.require_rank(tensor(input), 1, 2)
    if not tl.is_exact(shape):
        return finish(result(tl.shape(tl.unknown()), tl.dtype(input), input), out)
    if len(shape) == 1:
        return finish(diag_embed(input, diagonal), out)
    return finish(
        result((_diagonal_length(shape[0], shape[1], tl.as_int(diagonal)),), tl.dtype(input), input), out
    )


def meshgrid(*tensors, indexing=None):
    if tl.certainly(len(tensors) == 1) and not tl.is_tensor(tensors[0]):
        tensors = tuple(tensors[0])
    if not tl.is_exact(tensors):
        return tl.some_items(tl.unknown(), len(tensors))
    dtype = tl.same_dtype(*tensors)
    shape = [tl.numel(tl.require_rank(tensor(each), 0, 1, "each tensor")) for each in tensors]
    if len(shape) > 1 and indexing == "xy":
        shape[0], shape[1] = shape[1], shape[0]
    device = tl.same_device(TORCH, *tensors)
    return tuple(
        [tl.like(tensor(each), cls=TORCH.tensor, shape=shape, dtype=dtype, device=device) for each in tensors]
    )


def _copying(function):
    """`view_copy` from `view`."""

    def twin(input, *arguments, out=None, **options):
        value = function(tensor(input), *arguments, **options)
        return finish(tl.like(value, cls=TORCH.tensor, contiguous=True), out)

    return twin


alias_copy = detach_copy = _copying(tensor)
as_strided_copy = _copying(as_strided)
diagonal_copy = _copying(diagonal)
expand_copy = _copying(_expand)
narrow_copy = _copying(narrow)
permute_copy = _copying(permute)
select_copy = _copying(select)
squeeze_copy = _copying(squeeze)
t_copy = _copying(t)
transpose_copy = _copying(transpose)
unfold_copy = _copying(_unfold)
unsqueeze_copy = _copying(unsqueeze)
view_copy = _copying(lambda input, *arguments, **options: _view(input.contiguous(), *arguments, **options))
