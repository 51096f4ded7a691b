"""Paddle."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any

from .framework import TRACED, Elements, Framework, Parameter, Tensor, cuda_devices, device_index


def _dtype(tensor: Any) -> str:
    return str(tensor.dtype).rpartition(".")[2].lower()


class PaddleElements(Elements):
    def __init__(self, tensor: Any, paddle: Any) -> None:
        super().__init__(tensor, _dtype(tensor), paddle)

    def scope(self) -> AbstractContextManager[Any]:
        return self.ops.no_grad()  # type: ignore[no-any-return]

    def wait(self) -> None:
        if self.array.place.is_gpu_place():
            self.ops.device.synchronize(f"gpu:{self.array.place.gpu_device_id()}")

    def reals(self, part: Any) -> Any:
        return (part.abs() if self.is_complex else part).astype("float64").reshape([-1])

    def bin_counts(self, positions: Any, count: int) -> list[int]:
        return list(self.ops.bincount(positions.astype("int64"), minlength=count).tolist())

    def to_python(self, part: Any) -> Any:
        # NumPy would get bfloat16 as its bits.
        return (part.astype("float32") if self.dtype == "bfloat16" else part).numpy().tolist()


class Paddle(Framework):
    title = "Paddle"

    def configure(self) -> None:
        self.module.jit.enable_to_static(False)
        self.module.seed(0)

    def accelerators(self) -> list[str]:
        paddle = self.module
        return cuda_devices(paddle.device.cuda.device_count() if paddle.is_compiled_with_cuda() else 0)

    def use(self, device: str) -> None:
        self.module.set_device(f"gpu:{device_index(device)}")

    def _is_on_gpu(self) -> bool:
        return bool(self.module.get_device().startswith("gpu"))

    def wait(self) -> None:
        if self._is_on_gpu():
            self.module.device.synchronize()

    def peak_gpu_bytes(self) -> int | None:
        return int(self.module.device.cuda.max_memory_allocated()) if self._is_on_gpu() else None

    def tensor(self, value: Any) -> Tensor | None:
        paddle = self.module
        if not paddle.is_tensor(value):
            return None
        shape = [size if size >= 0 else None for size in value.shape]
        tensor = Tensor("paddle", "Tensor", shape, _dtype(value), None, None)
        if not isinstance(value, paddle.Tensor):
            tensor.note = TRACED
            return tensor
        tensor.device = f"cuda:{value.place.gpu_device_id()}" if value.place.is_gpu_place() else "cpu"
        if value.is_sparse():
            stored = (value.coalesce() if value.is_sparse_coo() else value).values()
            tensor.bytes = int(stored.size) * stored.element_size()
            tensor.set_sparse(
                PaddleElements(stored, paddle), lambda: PaddleElements(value.to_dense(), paddle)
            )
        else:
            tensor.bytes = tensor.size * value.element_size()
            tensor.elements = PaddleElements(value, paddle)
        return tensor

    def parameters(self, value: Any) -> list[Parameter] | None:
        if not isinstance(value, self.module.nn.Layer):
            return None
        return [(name, each, not each.stop_gradient) for name, each in value.named_parameters()]
