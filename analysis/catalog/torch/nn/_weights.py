"""The tensors that layers make for themselves."""

import tensorls as tl
from torch._core import TORCH

from .parameter import Parameter


@tl.forwards
def new_weight(shape, device, dtype):
    if TORCH.capture is not None:
        TORCH.capture.makes_parameter()
    if tl.possibly(tl.is_unknown(dtype)) and tl.possibly(tl.is_unknown(device)):
        # As when nothing builds the layer. Either may be None, and asking would fork for nothing.
        dtype, device = tl.unknown(), tl.unknown()
        return tl.tensor(Parameter, tl.as_shape(shape), dtype, device=device, requires_grad=True)
    return tl.tensor(
        Parameter,
        tl.as_shape(shape),
        TORCH.default_float if dtype is None else dtype,
        device=TORCH.default_device if device is None else device,
        requires_grad=True,
    )


def new_vector(size, placement):
    """The device and dtype come as a pair, so that only the size is taken one alternative at a time."""
    return new_weight((size,), *placement)
