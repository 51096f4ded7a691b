"""What the worker needs of a framework. Each for_*.py supplies it for one."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, Union

Index = tuple[Union[int, slice], ...]
Parameter = tuple[str, Any, bool]  # Its name, its tensor, and whether it is trained.

MOST_ELEMENTS_DENSIFIED = 1 << 21
TRACED = "It is being traced, so it has no data."
BATCHED = "Inside vmap: the data is that of the whole batch."


class Elements:
    """A dense array, worked on where it lies, a part at a time.

    `ops` has isnan, isfinite, count_nonzero, sum, min and max, as NumPy spells them.
    """

    def __init__(self, array: Any, dtype: str, ops: Any) -> None:
        self.array = array
        self.shape = tuple(map(int, array.shape))
        self.dtype = dtype
        self.ops = ops

    @property
    def is_integral(self) -> bool:
        return self.dtype.startswith(("int", "uint", "bool"))

    @property
    def is_complex(self) -> bool:
        return self.dtype.startswith("complex")

    @property
    def is_numeric(self) -> bool:
        return self.is_integral or self.is_complex or self.dtype.startswith(("float", "bfloat"))

    def scope(self) -> AbstractContextManager[Any]:
        """Surrounds all work on the array."""
        return nullcontext()

    def wait(self) -> None:
        """Until the array has been computed."""

    def part(self, index: Index) -> Any:
        return self.array[index] if index else self.array

    def reals(self, part: Any) -> Any:
        """As a vector of the widest floats that the device has. Complex numbers give their magnitudes."""
        raise NotImplementedError

    def where(self, mask: Any, reals: Any, otherwise: float) -> Any:
        return self.ops.where(mask, reals, self.ops.full_like(reals, otherwise))

    def bin_counts(self, positions: Any, count: int) -> list[int]:
        """How many of the floats round down to each number below `count`."""
        raise NotImplementedError

    def to_python(self, part: Any) -> Any:
        return part.tolist()


@dataclass
class Tensor:
    framework: str
    label: str
    shape: Sequence[int | None]
    dtype: str
    device: str | None
    bytes: int | None
    elements: Elements | None = None
    implicit_zeros: int = 0
    note: str | None = None

    @property
    def size(self) -> int:
        return math.prod(size or 0 for size in self.shape)

    @property
    def is_flattened(self) -> bool:
        """Whether the elements have lost their places, as a ragged or masked array's do."""
        return self.elements is not None and self.note != BATCHED and self.elements.shape != tuple(self.shape)

    def set_sparse(self, stored: Elements, densified: Callable[[], Elements]) -> None:
        count = math.prod(stored.shape)
        self.note = f"Sparse: {count:,} of {self.size:,} elements are stored."
        if self.size <= MOST_ELEMENTS_DENSIFIED:
            self.elements = densified()
        else:
            self.elements, self.implicit_zeros = stored, max(0, self.size - count)


def is_instance(value: object, module: str, *names: str) -> bool:
    """Of a class in a module that the run may not have imported."""
    found = sys.modules.get(module)
    for name in names:
        found = getattr(found, name, None)
    return isinstance(found, type) and isinstance(value, found)


def cuda_devices(count: int) -> list[str]:
    return [f"cuda:{index}" for index in range(count)]


def device_index(device: str) -> int:
    return int(device.partition(":")[2] or 0)


class Framework:
    title = ""
    has_devices = True

    def __init__(self, module: Any) -> None:
        self.module = module

    def configure(self) -> None:
        """Seeds it and makes compiled regions eager, without starting it."""

    def start(self, device: str) -> None:
        """Does ahead what its first operation there would, and leaves no trace in its state."""

    def has_started(self) -> bool:
        """Whether it has threads or devices that a forked child would lack."""
        return False

    def accelerators(self) -> list[str]:
        return []

    def use(self, device: str) -> None:
        """Makes one of `accelerators` the default."""

    def place(self, value: Any, device: str) -> Any:
        """The value, moved if it is this framework's and the default device did not see to that."""
        return value

    def wait(self) -> None:
        """Until all queued work is done."""

    def peak_gpu_bytes(self) -> int | None:
        return None

    def tensor(self, value: Any) -> Tensor | None:
        raise NotImplementedError

    def parameters(self, value: Any) -> list[Parameter] | None:
        """None unless the value is one of its modules."""
        return None
