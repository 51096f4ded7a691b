"""The tensors that layers make for themselves."""

import tensorls as tl
from torch._core import TORCH

from .parameter import Parameter


@tl.forwards
def new_weight(shape, device, dtype):
    if TORCH.capture is not None:
        TORCH.capture.makes_parameter()
    return tl.tensor(
        Parameter,
        tl.as_shape(shape),
        TORCH.default_float if dtype is None else dtype,
        device=TORCH.default_device if device is None else device,
        requires_grad=True,
    )
