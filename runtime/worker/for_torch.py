"""PyTorch."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any

from .framework import BATCHED, TRACED, Elements, Framework, Parameter, Tensor, cuda_devices, device_index


def _dtype(tensor: Any) -> str:
    return str(tensor.dtype).removeprefix("torch.")


def _bytes(*tensors: Any) -> int:
    return sum(each.numel() * each.element_size() for each in tensors)


class TorchElements(Elements):
    def __init__(self, tensor: Any, torch: Any) -> None:
        super().__init__(tensor, _dtype(tensor), torch)

    def scope(self) -> AbstractContextManager[Any]:
        return self.ops.no_grad()  # type: ignore[no-any-return]

    def wait(self) -> None:
        if self.array.is_cuda:
            self.ops.cuda.synchronize(self.array.device)
        elif self.array.device.type == "mps":
            self.ops.mps.synchronize()

    def reals(self, part: Any) -> Any:
        if part.is_quantized:
            part = part.dequantize()
        if self.is_complex:
            part = (part.to(self.ops.complex64) if self.dtype == "complex32" else part).abs()
        return part.to(self.ops.float32 if part.device.type == "mps" else self.ops.float64).reshape(-1)

    def bin_counts(self, positions: Any, count: int) -> list[int]:
        return list(self.ops.bincount(positions.long(), minlength=count).tolist())

    def to_python(self, part: Any) -> Any:
        return (part.dequantize() if part.is_quantized else part).resolve_conj().resolve_neg().tolist()


class QuantizedElements(TorchElements):
    def __init__(self, tensor: Any, torch: Any) -> None:
        # A tensor that is quantized by channel cannot be sliced.
        by_tensor = tensor.qscheme() == torch.per_tensor_affine
        super().__init__(tensor if by_tensor else tensor.dequantize(), torch)
        self.dtype = "float32"


class Torch(Framework):
    title = "PyTorch"

    def configure(self) -> None:
        self.module.manual_seed(0)

    def start(self, device: str) -> None:
        torch = self.module
        is_present = device != "cpu" and device in self.accelerators()
        ones = torch.ones(64, 64, device=device if is_present else "cpu")
        (ones @ ones).isfinite().sum().item()
        if ones.is_cuda:
            del ones
            torch._C._cuda_clearCublasWorkspaces()  # Or every run's peak would include one.
            torch.cuda.reset_peak_memory_stats(device)

    def accelerators(self) -> list[str]:
        torch = self.module
        if torch.cuda.is_available():
            return cuda_devices(torch.cuda.device_count())
        return ["mps"] if torch.backends.mps.is_available() else []

    def use(self, device: str) -> None:
        torch = self.module
        if device.startswith("cuda"):
            torch.cuda.set_device(device_index(device))
        torch.set_default_device(device)
        torch.empty(1)  # Makes the device's context, which is no part of the selection's time.

    def place(self, value: Any, device: str) -> Any:
        return value.to(device) if isinstance(value, (self.module.Tensor, self.module.nn.Module)) else value

    def _gpus_in_use(self) -> list[int]:
        """Waiting for any other would make a context on it."""
        cuda = self.module.cuda
        if not cuda.is_initialized():
            return []
        return [index for index in range(cuda.device_count()) if cuda.max_memory_reserved(index)]

    def wait(self) -> None:
        for index in self._gpus_in_use():
            self.module.cuda.synchronize(index)
        if self.module.backends.mps.is_available():
            self.module.mps.synchronize()

    def peak_gpu_bytes(self) -> int | None:
        return sum(map(self.module.cuda.max_memory_allocated, self._gpus_in_use()))

    def tensor(self, value: Any) -> Tensor | None:
        torch = self.module
        if not isinstance(value, torch.Tensor):
            return None
        device = "mps" if value.device.type == "mps" else str(value.device)
        label = "Parameter" if isinstance(value, torch.nn.Parameter) else "Tensor"
        tensor = Tensor("torch", label, [], _dtype(value), device, None)
        if torch.nn.parameter.is_lazy(value):
            tensor.shape, tensor.note = [None], "It gets its shape at the module's first call."
        elif value.is_nested:
            self._fill_nested(tensor, value)
        else:
            tensor.shape = [size if isinstance(size, int) else None for size in value.shape]
            self._fill(tensor, value)
        return tensor

    def _fill_nested(self, tensor: Tensor, value: Any) -> None:
        shapes = [row.shape for row in value.unbind()]
        tensor.shape = [len(shapes), *(axis[0] if len(set(axis)) == 1 else None for axis in zip(*shapes))]
        tensor.elements = TorchElements(value.contiguous().values().detach(), self.module)
        tensor.bytes = _bytes(tensor.elements.array)

    def _fill(self, tensor: Tensor, value: Any) -> None:
        torch = self.module
        transforms = torch._C._functorch
        while transforms.is_functorch_wrapped_tensor(value):
            tensor.note = BATCHED if transforms.is_batchedtensor(value) else tensor.note
            value = transforms.get_unwrapped(value)
        if value.is_meta or type(value).__name__ == "FakeTensor":
            tensor.note = "The meta device holds no data." if value.is_meta else TRACED
        elif "sparse" in str(value.layout):
            stored = value.detach().to_sparse_coo().coalesce()
            tensor.bytes = _bytes(stored.values(), stored.indices())
            tensor.set_sparse(
                TorchElements(stored.values(), torch), lambda: TorchElements(stored.to_dense(), torch)
            )
        else:
            tensor.bytes = tensor.size * value.element_size()
            tensor.elements = (QuantizedElements if value.is_quantized else TorchElements)(value, torch)

    def parameters(self, value: Any) -> list[Parameter] | None:
        if not isinstance(value, self.module.nn.Module):
            return None
        return [(name, each, each.requires_grad) for name, each in value.named_parameters()]
