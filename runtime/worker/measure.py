"""Statistics of a tensor. They are computed on its device a block at a time, and only numbers come back."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .channel import Json
from .framework import Elements, Index

BLOCK_ELEMENTS = 1 << 21
MOST_BINS = 32
_EXACTLY_ORDERED = ("int64", "int32")  # Not every such integer is a float.


class TooSlow(Exception):
    pass


def blocks(shape: tuple[int, ...]) -> Iterator[Index]:
    """Slices, never a reshape: that would copy the whole of a tensor that is not contiguous."""
    if 0 in shape:
        return
    axis = next(axis for axis in range(len(shape) + 1) if math.prod(shape[axis:]) <= BLOCK_ELEMENTS)
    if axis == 0:
        yield ()
        return
    step = BLOCK_ELEMENTS // math.prod(shape[axis:])
    for leading in itertools.product(*map(range, shape[: axis - 1])):
        for start in range(0, shape[axis - 1], step):
            yield (*leading, slice(start, start + step))


def _parts(elements: Elements, deadline: float) -> Iterator[Any]:
    for number, index in enumerate(blocks(elements.shape)):
        if number and time.monotonic() > deadline:
            raise TooSlow
        yield elements.part(index)


def has_nan(elements: Elements) -> bool:
    if elements.is_integral or not elements.is_numeric:
        return False
    ops = elements.ops
    with elements.scope():
        # A sum needs no memory, so the run's peak stays its own. Only opposite infinities deceive it.
        if not elements.is_complex and not elements.dtype.startswith("float8"):
            if 0 in elements.shape or not ops.isnan(ops.sum(elements.array)):
                return False
        return any(ops.count_nonzero(ops.isnan(elements.reals(part))) for part in _parts(elements, math.inf))


@dataclass
class _Moments:
    """Of the finite elements."""

    count: int = 0
    low: float = math.inf
    high: float = -math.inf
    mean: float = 0.0
    deviation: float = 0.0

    def add(self, other: _Moments) -> None:
        count = self.count + other.count
        ours, theirs = self.count / count, other.count / count
        gap = math.sqrt(ours * theirs) * self.mean - math.sqrt(ours * theirs) * other.mean
        self.deviation = math.hypot(
            math.sqrt(ours) * self.deviation, math.sqrt(theirs) * other.deviation, gap
        )
        self.mean = ours * self.mean + theirs * other.mean
        self.count, self.low, self.high = count, min(self.low, other.low), max(self.high, other.high)


def _scale(low: float, high: float) -> float:
    """A power of two, so dividing by it is exact, that keeps squares and differences from overflowing."""
    return math.ldexp(1, max(math.frexp(max(abs(low), abs(high)))[1] - 2, -1020))


def _block_moments(elements: Elements, part: Any, reals: Any, finite: Any, count: int) -> _Moments:
    ops = elements.ops

    def with_others_as(values: Any, other: float) -> Any:
        return values if count == reals.shape[0] else elements.where(finite, values, other)

    low: float = float(ops.min(with_others_as(reals, math.inf)))
    high: float = float(ops.max(with_others_as(reals, -math.inf)))
    scale = _scale(low, high)
    scaled = reals / scale
    mean = float(ops.sum(with_others_as(scaled, 0.0))) / count
    distances = with_others_as(scaled - mean, 0.0)
    deviation = math.sqrt(float(ops.sum(distances * distances)) / count)
    if elements.dtype in _EXACTLY_ORDERED:
        low, high = int(ops.min(part)), int(ops.max(part))
    elif elements.is_integral:
        low, high = int(low), int(high)
    return _Moments(count, low, high, mean * scale, deviation * scale)


def _histogram(elements: Elements, whole: _Moments, zeros: int, deadline: float) -> Json:
    low, high, bins = whole.low, whole.high, MOST_BINS
    if float(low) == float(high):
        return {"min": low, "max": high, "counts": [whole.count]}
    if elements.is_integral:
        bins = min(bins, int(high - low) + 1)
    ops, scale = elements.ops, _scale(low, high)
    start, width = low / scale, (high / scale - low / scale) / bins
    counts = [0] * bins
    for part in _parts(elements, deadline):
        reals = elements.reals(part)
        positions = (reals / scale - start) / width
        positions = elements.where(positions < bins, positions, bins - 1.0)
        found = elements.bin_counts(elements.where(ops.isfinite(reals), positions, float(bins)), bins + 1)
        counts = [before + more for before, more in zip(counts, found)]
    if zeros:
        counts[min(int(-start / width), bins - 1)] += zeros
    return {"min": low, "max": high, "counts": counts}


def measure(elements: Elements, zeros: int, deadline: float) -> Json:
    """`zeros` are the elements that a sparse tensor leaves out. Raises TooSlow after the deadline."""
    ops = elements.ops
    whole = _Moments(zeros, 0, 0) if zeros else _Moments()
    nans = infinities = 0
    for part in _parts(elements, deadline):
        reals = elements.reals(part)
        finite = ops.isfinite(reals)
        count = int(ops.count_nonzero(finite))
        if others := int(reals.shape[0]) - count:
            block_nans = int(ops.count_nonzero(ops.isnan(reals)))
            nans, infinities = nans + block_nans, infinities + others - block_nans
        if count:
            whole.add(_block_moments(elements, part, reals, finite, count))
    measured: Json = {"min": None, "max": None, "mean": None, "std": None, "nan": nans, "inf": infinities}
    if whole.count:
        figures = {"min": whole.low, "max": whole.high, "mean": whole.mean, "std": whole.deviation}
        measured.update({name: figure for name, figure in figures.items() if math.isfinite(figure)})
        try:
            measured["histogram"] = _histogram(elements, whole, zeros, deadline)
        except TooSlow:
            measured["note"] = "A histogram would take too long."
    return measured
