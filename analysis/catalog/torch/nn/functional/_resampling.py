import tensorls as tl
from tensorls.shapes import scaled
from torch._core import FLOAT, TORCH, full_precision, result, tensor

from ._checks import (
    SPATIAL_NAMES,
    equal_dtype,
    name_axes,
    require_choice,
    require_filled,
    require_setting,
    require_shape,
)

_SPATIAL_OF_MODE = {"linear": 1, "bilinear": 2, "bicubic": 2, "lanczos": 2, "trilinear": 3}
_MODES = ("nearest", "nearest-exact", "area", "linear", "bilinear", "bicubic", "lanczos", "trilinear")


def _is_sequence(value):
    return not tl.is_unknown(value) and isinstance(value, (tuple, list))


def _spatial_count(input, amount, mode):
    if tl.is_constant(mode) and mode in _SPATIAL_OF_MODE:
        spatial = _SPATIAL_OF_MODE[mode]
        tl.require_rank(input, spatial + 2, spatial + 2, "input for mode " + mode)
        return spatial
    shape = tl.require_rank(input, 3, 5)
    if tl.is_exact(shape):
        return len(shape) - 2
    return len(amount) if _is_sequence(amount) and tl.is_exact(amount) else None


def _per_axis(amount, spatial, input):
    if tl.is_tensor(amount) and not tl.certainly(tl.rank(amount) == 0):
        amount = tl.as_shape(amount)
    if not _is_sequence(amount):
        return (amount,) * spatial
    tl.require(
        len(amount) == spatial,
        "rank-mismatch",
        "the input {} has {} spatial axes, but {} sizes or factors are given",
        input,
        spatial,
        len(amount),
    )
    return tuple(amount[i - spatial] for i in range(spatial))


def interpolate(
    input,
    size=None,
    scale_factor=None,
    mode="nearest",
    align_corners=None,
    recompute_scale_factor=None,
    antialias=False,
):
    input = tensor(input)
    require_choice(mode, "mode", _MODES)
    require_setting(
        (size is None) != (scale_factor is None), "exactly one of size and scale_factor is needed"
    )
    require_setting(align_corners is None or mode in _SPATIAL_OF_MODE, "mode {} takes no align_corners", mode)
    require_setting(
        not antialias or mode in ("bilinear", "bicubic", "lanczos"), "mode {} cannot antialias", mode
    )
    tl.require_dtype(input, "float uint8")
    # CUDA's autocast runs it in float32.
    dtype = full_precision(input)
    if tl.is_unknown(scale_factor) and tl.is_unknown(size):
        scale_factor = None
    scales = tl.certainly(size is None or scale_factor is not None)
    spatial = _spatial_count(input, scale_factor if scales else size, mode)
    if spatial is None:
        return result((tl.size(input, 0), tl.size(input, 1)) + tl.shape(tl.unknown()), dtype, input)
    shape = tl.require_rank(input, spatial + 2, spatial + 2)
    name_axes(input, SPATIAL_NAMES[spatial])
    require_filled(input, 1)
    if scales:
        sizes = tuple(
            scaled(old, factor) for old, factor in zip(shape[2:], _per_axis(scale_factor, spatial, input))
        )
    else:
        sizes = tl.as_shape(_per_axis(size, spatial, input))
    if tl.certainly(0 in sizes and mode != "area"):
        tl.fail("shape-mismatch", "the input {} would be resized to {}, which is empty", input, sizes)
    return result(shape[:2] + sizes, dtype, input, contiguous="inputs")


def upsample(input, size=None, scale_factor=None, mode="nearest", align_corners=None):
    return interpolate(input, size, scale_factor, mode, align_corners)


def upsample_nearest(input, size=None, scale_factor=None):
    return interpolate(input, size, scale_factor)


def upsample_bilinear(input, size=None, scale_factor=None):
    return interpolate(input, size, scale_factor, "bilinear")


def grid_sample(input, grid, mode="bilinear", padding_mode="zeros", align_corners=None):
    require_choice(mode, "mode", ("bilinear", "nearest", "bicubic"))
    require_choice(padding_mode, "padding_mode", ("zeros", "border", "reflection"))
    source = tl.require_rank(tensor(input), 4, 4 if mode == "bicubic" else 5)
    points = tl.require_rank(tensor(grid), 4, 5, "grid")
    if tl.is_exact(source) or tl.is_exact(points):
        rank = len(source if tl.is_exact(source) else points)
        source, points = tl.require_rank(input, rank, rank), tl.require_rank(grid, rank, rank, "grid")
        tl.same_size(points[-1], rank - 2, "each point of the grid {} needs {} coordinates", grid, rank - 2)
    batch = tl.same_size(
        source[0], points[0], "the input {} and the grid {} differ in batch size", input, grid
    )
    tl.require_dtype(input, FLOAT)
    require_filled(input, 2)
    dtype = equal_dtype(input, grid) if TORCH.autocast is None else tl.unknown()
    return result((batch, source[1]) + points[1:-1], dtype, input, grid)


def affine_grid(theta, size, align_corners=None):
    size = tl.as_shape(size, 1)
    tl.require_rank(tensor(theta), 3, 3, "theta")
    dtype = (
        full_precision(tl.require_dtype(theta, FLOAT, "theta")) if TORCH.autocast is None else tl.unknown()
    )
    if not tl.is_exact(size):
        return result((tl.size(theta, 0),) + tl.shape(tl.unknown()) + (tl.size(theta, 1),), dtype, theta)
    require_setting(len(size) in (4, 5), "size must hold 4 or 5 sizes, but is {}", size)
    spatial = len(size) - 2
    require_shape(theta, (size[0], spatial, spatial + 1), "theta")
    return result((size[0],) + size[2:] + (spatial,), dtype, theta)
