import math

import tensorls as tl
from tensorls.shapes import any_shape, is_sequence

from .einops import combined


def _around_star(shape, pattern):
    """The sizes before, at and after the star."""
    words = pattern.split()
    before = words.index("*")
    after = len(words) - before - 1
    shape = tl.require_rank(shape, before + after, None)
    return shape[:before], shape[before : -after or None], shape[-after:] if after else ()


def pack(tensors, pattern):
    if not tl.is_constant(pattern) or not is_sequence(tensors) or not tl.is_exact(tensors):
        return tl.unknown(), tl.unknown()
    parts = [_around_star(x, pattern) for x in tensors]
    before, _, after = parts[0]
    for part in parts:
        before, after = tl.same_shape(before, part[0]), tl.same_shape(after, part[2])
    total = sum([tl.numel(part[1]) for part in parts])
    return combined(tensors, before + (total,) + after), [part[1] for part in parts]


def unpack(tensor, packed_shapes, pattern):
    if not tl.is_tensor(tensor) or not tl.is_constant(pattern) or not is_sequence(packed_shapes):
        return tl.unknown()
    before, (total,), after = _around_star(tl.require_rank(tensor, len(pattern.split())), pattern)
    shapes = tl.map_items(lambda shape: tl.as_shape(shape, minimum=None), packed_shapes)
    if not tl.is_exact(shapes):
        return list(tl.some_items(tl.like(tensor, shape=before + any_shape() + after), len(shapes)))
    open_shapes = [shape for shape in shapes if any([tl.certainly(size == -1) for size in shape])]
    rest = total - sum([tl.numel(shape) for shape in shapes if shape not in open_shapes])
    if not open_shapes:
        tl.require(rest == 0, "shape-mismatch", "the packed axis has size {}, but the shapes add up to {}", total, total - rest)

    def filled(shape):
        return tl.map_items(lambda size: rest // -math.prod(shape) if tl.certainly(size == -1) else size, shape)

    return [tl.like(tensor, shape=before + filled(shape) + after) for shape in shapes]
