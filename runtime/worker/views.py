"""The corner and the image of one slice of a tensor. Only what they show leaves the device."""

from __future__ import annotations

import math
from collections.abc import Sequence

from .channel import Json
from .framework import Elements, Index
from .pixels import heat_colors, picture_colors, png, thumbnail
from .words import shortened

CORNER_ROWS, CORNER_COLUMNS = 6, 8
IMAGE_SIDE = 128
_SMALLEST_PICTURE = 8


def _channel_axis(shape: tuple[int, ...]) -> int | None:
    """Counted from the end, if the last three axes look like a colour picture."""
    if len(shape) >= 3 and shape[-1] in (3, 4) and min(shape[-3:-1]) >= _SMALLEST_PICTURE:
        return -1
    if len(shape) >= 3 and shape[-3] == 3 and min(shape[-2:]) >= _SMALLEST_PICTURE:
        return -3
    return None


def _slice_text(leading: Sequence[int], rank: int) -> str:
    return "[" + ", ".join([*map(str, leading), *[":"] * (rank - len(leading))]) + "]"


def _cell(value: object, elements: Elements) -> object:
    if elements.is_complex:
        return f"{value:.4g}"
    if elements.is_integral:
        return value
    if not elements.is_numeric:
        return shortened(repr(value), 24)
    number = float(value)  # type: ignore[arg-type]
    if not math.isfinite(number):
        return str(number)
    return number if elements.dtype == "float64" else float(f"{number:.7g}")


def _corner(elements: Elements, leading: list[int]) -> Json:
    shape = elements.shape
    limits = (CORNER_ROWS, CORNER_COLUMNS)[max(0, 2 - len(shape)) :]
    rows = elements.to_python(elements.part((*leading, *map(slice, limits))))
    for _ in range(2 - len(limits)):
        rows = [rows]
    height, width = (1, 1, *shape)[-2:]
    return {
        "slice": _slice_text(leading, len(shape)),
        "rows": [[_cell(value, elements) for value in row] for row in rows],
        "more_rows": height > CORNER_ROWS,
        "more_columns": width > CORNER_COLUMNS,
    }


def _image(elements: Elements, leading: list[int], channel_axis: int | None) -> Json:
    shape = elements.shape
    sides = shape[-3:-1] if channel_axis == -1 else shape[-2:]
    steps = [-(-side // IMAGE_SIDE) for side in sides]
    if channel_axis is not None:
        steps = [max(steps)] * 2
    height, width = (-(-side // step) for side, step in zip(sides, steps))
    plane = tuple(slice(None, None, step) for step in steps)

    def sampled(*index: int | slice) -> list[float]:
        whole: Index = (*leading, *index)
        return list(elements.to_python(elements.reals(elements.part(whole))))

    if channel_axis is None:
        planes = [sampled(*plane)]
    else:
        planes = [sampled(*plane, each) if channel_axis == -1 else sampled(each, *plane) for each in range(3)]
    finite = [value for values in planes for value in values if math.isfinite(value)]
    low, high = min(finite, default=0.0), max(finite, default=0.0)
    colors = heat_colors(planes[0], low, high) if channel_axis is None else picture_colors(planes, low, high)
    return {
        "kind": "heatmap" if channel_axis is None else "picture",
        "slice": _slice_text(leading, len(shape)),
        "width": width,
        "height": height,
        "step": max(steps),
        "min": low,
        "max": high,
        "png": png(colors, width),
        "thumbnail": thumbnail(colors, width),
    }


def views(elements: Elements, chosen: Sequence[int]) -> Json:
    shape = elements.shape
    if 0 in shape:
        return {}
    sizes = shape[:-2]
    padded = [*chosen, *[0] * len(sizes)]
    leading = [max(0, min(index + size * (index < 0), size - 1)) for index, size in zip(padded, sizes)]
    shown = {"corner": _corner(elements, leading)}
    if sizes:
        shown["slice"] = {"index": leading, "sizes": sizes}
    if elements.is_numeric and len(shape) >= 2 and min(shape[-2:]) >= 2:
        channel_axis = _channel_axis(shape)
        if channel_axis == -3 and len(chosen) >= len(sizes):
            channel_axis = None  # One channel was asked for.
        shown["image"] = _image(elements, leading[:-1] if channel_axis else leading, channel_axis)
    return shown
