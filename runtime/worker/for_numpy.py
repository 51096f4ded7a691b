"""NumPy's arrays and scalars, and SciPy's sparse arrays."""

from __future__ import annotations

import importlib
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .framework import Elements, Framework, Index, Tensor, is_instance


class NumPyElements(Elements):
    def __init__(self, array: Any) -> None:
        numpy = sys.modules["numpy"]
        super().__init__(numpy.asarray(array), array.dtype.name, numpy)

    @contextmanager
    def scope(self) -> Iterator[None]:
        with self.ops.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield

    def part(self, index: Index) -> Any:
        return self.array[(*index, ...)]

    def reals(self, part: Any) -> Any:
        return (self.ops.abs(part) if self.is_complex else part).astype("float64", copy=False).reshape(-1)

    def bin_counts(self, positions: Any, count: int) -> list[int]:
        return list(self.ops.bincount(positions.astype("intp"), minlength=count).tolist())


class NumPy(Framework):
    title = "NumPy"
    has_devices = False

    def configure(self) -> None:
        importlib.import_module("numpy.random").seed(0)

    def tensor(self, value: Any) -> Tensor | None:
        sparse = sys.modules.get("scipy.sparse")
        if sparse is not None and sparse.issparse(value):
            stored = value.tocoo(copy=True)
            stored.sum_duplicates()
            size = stored.data.nbytes + stored.row.nbytes + stored.col.nbytes
            tensor = Tensor("numpy", type(value).__name__, value.shape, value.dtype.name, "cpu", size)
            tensor.set_sparse(NumPyElements(stored.data), lambda: NumPyElements(value.toarray()))
            return tensor
        if not isinstance(value, (self.module.ndarray, self.module.generic)):
            return None
        tensor = Tensor("numpy", "ndarray", value.shape, value.dtype.name, "cpu", value.nbytes)
        if is_instance(value, "numpy.ma", "MaskedArray"):
            value = value.compressed()
            tensor.note = "Masked elements are left out."
        tensor.elements = NumPyElements(value)
        return tensor
