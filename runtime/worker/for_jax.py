"""JAX, with the modules of Flax and Equinox."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .for_numpy import NumPyElements
from .framework import (
    BATCHED,
    TRACED,
    Elements,
    Framework,
    Parameter,
    Tensor,
    cuda_devices,
    device_index,
    is_instance,
)

_MOST_ELEMENTS_COPIED = 1 << 16


class JaxElements(Elements):
    def __init__(self, array: Any, jax: Any) -> None:
        super().__init__(array, array.dtype.name, jax.numpy)
        self._jax = jax

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Outside any trace."""
        with self._jax.ensure_compile_time_eval(), self._jax.disable_jit(False):
            yield

    def wait(self) -> None:
        self.array.block_until_ready()

    def reals(self, part: Any) -> Any:
        return (self.ops.abs(part) if self.is_complex else part).astype(float).reshape(-1)

    def bin_counts(self, positions: Any, count: int) -> list[int]:
        return list(self.ops.bincount(positions.astype("int32"), length=count).tolist())


class Jax(Framework):
    title = "JAX"

    def configure(self) -> None:
        jax = self.module
        jax.config.update("jax_disable_jit", True)
        # A sampler holds no user code, and is dozens of compilations when run eagerly.
        for name, member in list(vars(jax.random).items()):
            if type(member).__name__ == "function" and not name.startswith("_"):
                setattr(jax.random, name, self._compiled(member))

    def _compiled(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def call(*arguments: Any, **keywords: Any) -> Any:
            with self.module.disable_jit(False):
                return function(*arguments, **keywords)

        return call

    def start(self, device: str) -> None:
        jax = self.module
        jax.nn.softmax(jax.random.normal(jax.random.key(0), (2, 2))).block_until_ready()

    def has_started(self) -> bool:
        return bool(getattr(sys.modules.get("jax._src.xla_bridge"), "_backends", True))

    def _gpus(self) -> list[Any]:
        return [device for device in self.module.local_devices() if device.platform == "gpu"]

    def accelerators(self) -> list[str]:
        is_metal = self.module.default_backend().lower() == "metal"
        return ["mps"] if is_metal else cuda_devices(len(self._gpus()))

    def use(self, device: str) -> None:
        self.module.config.update("jax_default_device", self.module.local_devices()[device_index(device)])

    def wait(self) -> None:
        if self.has_started():
            for array in self.module.live_arrays():
                if not array.is_deleted():
                    array.block_until_ready()

    def peak_gpu_bytes(self) -> int | None:
        if not self.has_started():
            return None
        return sum((device.memory_stats() or {}).get("peak_bytes_in_use", 0) for device in self._gpus())

    def _elements(self, array: Any) -> Elements:
        if self.module.dtypes.issubdtype(array.dtype, self.module.dtypes.prng_key):
            array = self.module.random.key_data(array)
        # JAX would compile for each new shape. On the CPU, NumPy works on the very same memory.
        platforms = [device.platform for device in array.devices()]
        if platforms == ["cpu"] or (len(platforms) == 1 and array.size <= _MOST_ELEMENTS_COPIED):
            return NumPyElements(array)
        return JaxElements(array, self.module)

    def tensor(self, value: Any) -> Tensor | None:
        jax = self.module
        if is_instance(value, "flax.nnx", "Variable"):
            value = value.get_value() if hasattr(type(value), "get_value") else value.value
        if is_instance(value, "jax.experimental.sparse", "JAXSparse"):
            return self._sparse(value)
        if not isinstance(value, jax.Array):
            return None
        shape = [size if isinstance(size, int) else None for size in value.shape]
        tensor = Tensor("jax", "Array", shape, str(value.dtype), None, None)
        tensor.bytes = tensor.size * value.dtype.itemsize
        while isinstance(value, jax.core.Tracer):
            is_batched = type(value).__name__ == "BatchTracer"
            tensor.note = BATCHED if is_batched else tensor.note
            value = getattr(value, "val" if is_batched else "primal", None)
        if isinstance(value, jax.Array):
            if value.is_deleted():
                tensor.note = "Its buffer was donated or deleted."
            else:
                tensor.device, tensor.elements = _device_of(value), self._elements(value)
        elif value is None:
            tensor.note = TRACED
        else:
            tensor.device, tensor.elements = "cpu", NumPyElements(sys.modules["numpy"].asarray(value))
        return tensor

    def _sparse(self, value: Any) -> Tensor:
        size = value.data.nbytes + value.indices.nbytes
        tensor = Tensor(
            "jax", type(value).__name__, value.shape, str(value.dtype), _device_of(value.data), size
        )
        tensor.set_sparse(self._elements(value.data), lambda: self._elements(value.todense()))
        return tensor

    def parameters(self, value: Any) -> list[Parameter] | None:
        if is_instance(value, "flax.nnx", "Module"):
            nnx = sys.modules["flax.nnx"]
            return [
                (".".join(map(str, path)), each, isinstance(each, nnx.Param))
                for path, each in nnx.iter_graph(value)
                if isinstance(each, nnx.Variable)
            ]
        if is_instance(value, "equinox", "Module"):
            trees = self.module.tree_util
            return [
                (trees.keystr(path).lstrip("."), leaf, "float" in str(leaf.dtype))
                for path, leaf in trees.tree_leaves_with_path(value)
                if isinstance(leaf, self.module.Array)
            ]
        return None


def _device_of(array: Any) -> str:
    device = min(array.devices(), key=lambda each: each.id)
    names = {"cpu": "cpu", "gpu": f"cuda:{device.id}", "metal": "mps"}
    return names.get(device.platform.lower(), f"{device.platform}:{device.id}")
