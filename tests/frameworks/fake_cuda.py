"""A GPU for fixtures, on a build of PyTorch that has none.

Fake tensors check devices as real ones do. Without CUDA they cannot be moved to it or indexed on it, so the
meta device plays its part.
"""

import contextlib
from unittest import mock

import real_tensors
import torch
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.overrides import TorchFunctionMode


def stand_in(argument):
    is_cuda = isinstance(argument, (str, torch.device)) and str(argument).partition(":")[0] == "cuda"
    return "meta" if is_cuda else argument


class CudaAsMeta(TorchFunctionMode):
    def __torch_function__(self, function, types, args=(), kwargs=None):
        name = getattr(function, "__name__", "")
        if name == "cuda":
            return args[0].to("meta")
        if name in ("numpy", "__array__"):
            # Fake tensors have no NumPy form, so ask a real tensor of the same kind.
            fake = args[0]
            with torch._subclasses.fake_tensor.unset_fake_temporarily():
                real = torch.zeros(fake.shape, dtype=fake.dtype, device=fake.device)
                return function(real.requires_grad_(fake.requires_grad), *args[1:], **(kwargs or {}))
        if name.startswith(("conv", "embedding")):
            # Their fake kernels leave out the check that the real ones make.
            if len({argument.device for argument in args if isinstance(argument, torch.Tensor)}) > 1:
                raise RuntimeError("Expected all tensors to be on the same device")
        if function is torch.device:
            return function(*args, **(kwargs or {}))
        return function(
            *map(stand_in, args), **{key: stand_in(value) for key, value in (kwargs or {}).items()}
        )


def convert_module(module, convert, recurse=True):
    """Module._apply swaps parameters in place, which fake ones do not allow."""
    for part in module.modules():
        for name, buffer in part.named_buffers(recurse=False):
            setattr(part, name, convert(buffer))
        for name, parameter in part.named_parameters(recurse=False):
            setattr(part, name, torch.nn.Parameter(convert(parameter.detach()), parameter.requires_grad))
    return module


@contextlib.contextmanager
def fake_cuda():
    with (
        FakeTensorMode(allow_non_fake_inputs=True),
        CudaAsMeta(),
        mock.patch.object(torch.nn.Module, "_apply", convert_module),
        mock.patch.object(torch.cuda, "is_available", lambda: True),
        mock.patch.dict(real_tensors.DEVICE_ROLES, meta="cuda"),
    ):
        yield
