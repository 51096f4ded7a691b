"""Functions that rearrange, join and split tensors. Several tensors come back as a list."""

import builtins

import tensorls as tl
from tensorls import linalg as _shapes
from tensorls.shapes import any_shape, has_rank, is_sequence

from ._core import ALIASES, PADDLE, axis_list, fresh, is_int, listed, operand, operands, resized, same
from ._creation import _viewed_as

__aliases__ = ALIASES


def _with_copied_sizes(x, sizes):
    """A 0 stands for the input's size at that place."""
    if not tl.is_exact(sizes) or not tl.certainly(0 in sizes):
        return sizes
    if tl.certainly(tl.numel(x) == 0):
        return sizes
    return tuple([tl.size(x, at) if tl.certainly(size == 0) else size for at, size in enumerate(sizes)])


def reshape(x, shape, *rest, name=None):
    x = operand(x)
    return tl.reshape(PADDLE, x, _with_copied_sizes(x, tl.as_shape(listed(shape, rest), None)))


@tl.aliases(size="shape_or_dtype", dtype="shape_or_dtype", shape="shape_or_dtype")
def view(x, shape_or_dtype, *rest, name=None):
    if rest or is_sequence(shape_or_dtype) or is_int(shape_or_dtype) or tl.is_tensor(shape_or_dtype):
        return reshape(x, shape_or_dtype, *rest)
    return (
        fresh(any_shape(), tl.unknown())
        if tl.is_unknown(shape_or_dtype)
        else _viewed_as(operand(x), shape_or_dtype)
    )


def view_as(x, other, name=None):
    return reshape(x, tl.shape(other))


def flatten(x, start_axis=0, stop_axis=-1, name=None):
    return tl.flatten(PADDLE, operand(x), start_axis, stop_axis)


def ravel(x):
    return flatten(x)


def unflatten(x, axis, shape, name=None):
    return tl.unflatten(PADDLE, operand(x), axis, tl.as_shape(shape, None))


def squeeze(x, axis=None, name=None):
    axis = axis_list(axis)
    if is_sequence(axis) and tl.is_constant(tuple(axis)) and has_rank(x):
        axis = tuple({tl.axis(x, each, scalar=True): None for each in axis})
    return tl.squeeze(PADDLE, operand(x), axis)


def unsqueeze(x, axis, name=None):
    """The axes are inserted one after another."""
    x = operand(x)
    for each in () if axis is None else tl.as_shape(axis, None):
        x = tl.unsqueeze(PADDLE, x, each)
    return x


def transpose(x, perm=None, *rest, name=None, dim0=None, dim1=None):
    x = operand(x)
    if dim1 is not None:
        return tl.swap_axes(PADDLE, x, perm if dim0 is None else dim0, dim1)
    if rest and not is_sequence(perm):
        return tl.swap_axes(PADDLE, x, perm, rest[0]) if is_int(perm) else resized(x, any_shape())
    if perm is None or is_int(perm):
        tl.fail("invalid-argument", "expected a list of axes, but got {}", perm)
    # A list that is too short happens to work on some devices.
    if is_sequence(perm) and tl.certainly(len(perm) < tl.rank(x)):
        return resized(x, any_shape())
    return tl.permute(PADDLE, x, perm)


swapaxes = swapdims = transpose


def permute(x, dims, *rest):
    return transpose(x, listed(dims, rest) if rest or not is_int(dims) else (dims,))


def t(x, name=None):
    tl.require_rank(operand(x), 0, 2)
    return tl.permute(PADDLE, operand(x))


def matrix_transpose(x, name=None):
    return resized(x, _shapes.transposed(x))


def moveaxis(x, source, destination, name=None):
    return tl.move_axes(PADDLE, operand(x), source, destination)


def expand(x, shape, *rest, name=None):
    sizes = tl.as_shape(listed(shape, rest), None)
    return same(x) if tl.certainly(len(sizes) == 0) else tl.expand(PADDLE, operand(x), sizes)


broadcast_to = expand


def expand_as(x, y, name=None):
    return resized(x, tl.broadcast_to(x, operand(y)))


def reduce_as(x, target, name=None):
    return fresh(tl.shape(operand(target)), tl.dtype(x) if tl.dtype_kind(x) == "float" else tl.unknown())


def broadcast_tensors(input, name=None):
    shape = tl.broadcast(*operands(input))
    return list(tl.map_items(lambda x: resized(x, shape), input))


def broadcast_shape(x_shape, y_shape):
    return list(tl.broadcast(tl.as_shape(x_shape, None), tl.as_shape(y_shape, None)))


@tl.aliases(input="x", dims="repeat_times", repeats="repeat_times")
def tile(x, repeat_times, *rest, name=None):
    return tl.tile(PADDLE, operand(x), tl.as_shape(listed(repeat_times, rest)))


def repeat_interleave(x, repeats, axis=None, name=None, *, output_size=None):
    x = flatten(x) if axis is None else operand(x)
    size = tl.size(x, axis or 0) * repeats if is_int(repeats) else tl.some_size()
    return resized(x, tl.with_size(x, axis or 0, size if output_size is None else tl.some_size()))


def flip(x, axis, *rest, name=None):
    for each in tl.as_shape(listed(axis, rest), None):
        tl.axis(x, each, scalar=True)
    return same(x)


reverse = flip


def roll(x, shifts, axis=None, name=None):
    return same(x) if axis is None else flip(x, axis)


def rot90(x, k=1, axes=(0, 1), name=None):
    return PADDLE.rot90(operand(x), k, axes)


def tril(x, diagonal=0, name=None, *, out=None):
    return PADDLE.finish(resized(x, tl.require_rank(x, 2, None)), out)


triu = tril


@tl.aliases(input="x", diagonal="offset")
def diag(x, offset=0, padding_value=0, name=None):
    return resized(x, _shapes.diag(x, offset) if tl.possibly(tl.rank(x) > 0) else any_shape())


def diagflat(x, offset=0, name=None):
    return resized(x, _shapes.diagonal_matrix(x, offset))


def diagonal(x, offset=0, axis1=0, axis2=1, name=None):
    return resized(x, _shapes.diagonal(x, offset, axis1, axis2))


def diag_embed(input, offset=0, dim1=-2, dim2=-1):
    size = tl.size(input, -1) + builtins.abs(offset)
    return tl.move_axes(PADDLE, resized(input, tl.shape(input)[:-1] + (size, size)), (-2, -1), (dim1, dim2))


def block_diag(inputs, name=None):
    return resized(inputs[0], _shapes.block_diagonal(inputs))


def unfold(x, axis, size, step, name=None):
    return resized(x, tl.with_size(x, axis, (tl.size(x, axis) - size) // step + 1) + (size,))


def as_strided(x, shape, stride, offset=0, name=None):
    return resized(x, tl.as_shape(shape))


def _lifting(lift):
    def function(*inputs, name=None):
        lifted = getattr(PADDLE, lift)(*inputs) if all(tl.map_items(tl.is_tensor, inputs)) else tl.unknown()
        return list(lifted) if tl.certainly(isinstance(lifted, tuple)) else lifted

    return function


atleast_1d = _lifting("atleast_1d")
atleast_2d = _lifting("atleast_2d")
atleast_3d = _lifting("atleast_3d")


def _parts(x):
    parts = operands(x)
    tl.same_dtype(*parts)
    return parts


def concat(x, axis=0, name=None, *, out=None):
    return PADDLE.finish(tl.concatenate(PADDLE, _parts(x), tl.as_int(axis, "axis")), out)


cat = concatenate = concat


def stack(x, axis=0, name=None, *, out=None):
    return PADDLE.finish(tl.stack(PADDLE, _parts(x), axis), out)


def _stacking(rule):
    def function(x, name=None):
        return getattr(PADDLE, rule)(_parts(tuple(x)))

    return function


hstack = _stacking("hstack")
vstack = row_stack = _stacking("vstack")
dstack = _stacking("dstack")
column_stack = _stacking("column_stack")


def split(x, num_or_sections, axis=0, name=None, *, dim=...):
    """A number counts the pieces, which must be equal."""
    if dim is not ...:
        tl.fail(
            "invalid-argument", "Paddle's split takes `axis` and a count of pieces; see paddle.compat.split"
        )
    x, axis = operand(x), tl.as_int(axis, "axis")
    if tl.is_unknown(num_or_sections):
        return list(tl.some_items(resized(x, tl.with_size(x, axis, tl.some_size()))))
    if is_sequence(num_or_sections):
        return list(tl.split(PADDLE, x, axis, "sizes", tl.as_shape(num_or_sections, None)))
    return list(tl.split(PADDLE, x, axis, "equal", tl.as_int(num_or_sections)))


def chunk(x, chunks, axis=0, name=None):
    return split(x, chunks, axis)


@tl.aliases(
    input="x",
    dim="axis",
    indices_or_sections="num_or_indices",
    sections="num_or_indices",
    indices="num_or_indices",
)
def tensor_split(x, num_or_indices, axis=0, name=None):
    return list(PADDLE.array_split(operand(x), num_or_indices, axis))


def hsplit(x, num_or_indices, name=None):
    return tensor_split(x, num_or_indices, 0 if tl.rank(x) == 1 else 1)


def vsplit(x, num_or_indices, name=None):
    return tensor_split(x, num_or_indices, 0)


def dsplit(x, num_or_indices, name=None):
    return tensor_split(x, num_or_indices, 2)


def unstack(x, axis=0, num=None):
    return list(tl.unstack(PADDLE, operand(x), axis))


unbind = unstack
