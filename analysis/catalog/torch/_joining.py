"""Joining tensors and cutting them up."""

import tensorls as tl

from ._core import ALIASES, TORCH, finish, tensor
from ._views import atleast_1d, atleast_2d, atleast_3d

__aliases__ = ALIASES


def _listed(tensors):
    if not tl.is_unknown(tensors) and not isinstance(tensors, (tuple, list)):
        if tl.is_tensor(tensors) or tensors is None or type(tensors).__name__ == "generator":
            tl.fail("invalid-argument", "expected a list or tuple of tensors, but got {}", tensors)
    return tensors


def cat(tensors, dim=0, *, out=None):
    value = tl.concatenate(TORCH, _listed(tensors), dim)
    return value if out is None else finish(value, out)


concat = concatenate = cat


def stack(tensors, dim=0, *, out=None):
    return finish(tl.stack(TORCH, _listed(tensors), dim), out)


def hstack(tensors, *, out=None):
    tensors = tl.map_items(atleast_1d, _listed(tensors))
    rank = tl.rank(tensors[0]) if tensors else 1
    return cat(
        tensors, 0 if tl.certainly(rank == 1) else 1 if tl.certainly(rank > 1) else tl.unknown(), out=out
    )


def vstack(tensors, *, out=None):
    return cat(tl.map_items(atleast_2d, _listed(tensors)), 0, out=out)


row_stack = vstack


def dstack(tensors, *, out=None):
    return cat(tl.map_items(atleast_3d, _listed(tensors)), 2, out=out)


def _as_columns(input):
    return tl.reshape(TORCH, input, (tl.numel(input), 1)) if tl.rank(input) < 2 else input


def column_stack(tensors, *, out=None):
    return cat(tl.map_items(_as_columns, _listed(tensors)), 1, out=out)


@tl.aliases(tensor="input", split_size="split_size_or_sections", split_sizes="split_size_or_sections")
def split(input, split_size_or_sections, dim=0):
    if tl.is_unknown(split_size_or_sections) and not tl.inputs_invented():
        return tl.some_items(tl.unknown())
    if tl.certainly(isinstance(split_size_or_sections, (tuple, list))):
        return split_with_sizes(input, split_size_or_sections, dim)
    return tl.split(TORCH, input, dim, "size", split_size_or_sections)


def split_with_sizes(input, split_sizes, dim=0):
    return tl.split(TORCH, input, dim, "sizes", tl.as_shape(split_sizes))


def chunk(input, chunks, dim=0):
    return tl.split(TORCH, input, dim, "chunks", chunks)


unsafe_split = split
unsafe_split_with_sizes = split_with_sizes
unsafe_chunk = chunk


@tl.aliases(
    sections="indices_or_sections",
    indices="indices_or_sections",
    tensor_indices_or_sections="indices_or_sections",
)
def tensor_split(input, indices_or_sections, dim=0):
    return _cut(input, indices_or_sections, dim, "sections")


def _cut(input, amount, dim, how):
    if tl.is_unknown(amount):
        return tl.some_items(tl.unknown())
    counted = tl.rank(amount) == 0 if tl.is_tensor(amount) else isinstance(amount, int)
    return tl.split(TORCH, input, dim, how if counted else "indices", amount)


def _splitter(least_rank, dim):
    @tl.aliases(sections="indices_or_sections", indices="indices_or_sections")
    def function(input, indices_or_sections):
        shape = tl.require_rank(tensor(input), least_rank, None)
        return _cut(input, indices_or_sections, 0 if len(shape) == 1 else dim, "equal")

    return function


hsplit = _splitter(1, 1)
vsplit = _splitter(2, 0)
dsplit = _splitter(3, 2)


def unbind(input, dim=0):
    return tl.unstack(TORCH, input, dim)


def _copies(pieces):
    return tl.map_items(lambda piece: tl.like(piece, contiguous=True), pieces)


def unbind_copy(input, dim=0):
    return _copies(unbind(input, dim))


def split_with_sizes_copy(input, split_sizes, dim=0, *, out=None):
    copies = _copies(split_with_sizes(input, split_sizes, dim))
    return copies if out is None else tl.unknown()
