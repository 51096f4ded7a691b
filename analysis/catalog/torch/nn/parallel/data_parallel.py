import tensorls as tl
from torch.utils._pytree import tree_map

from ..modules.module import Module


@tl.forwards
def call_on_own_device(module, args, kwargs):
    """The wrappers move their inputs to the module's device."""

    def moved(value):
        return tl.like(value, device=tl.unknown()) if tl.is_tensor(value) else value

    return module(*tree_map(moved, args), **tree_map(moved, kwargs))


class DataParallel(Module):
    def __init__(self, module, device_ids=None, output_device=None, dim=0):
        # With one GPU, the module is moved to it.
        self.module = module.to(device=tl.unknown()) if tl.certainly(_on_cpu(module)) else module
        self.dim = dim
        self.device_ids = list(tl.some_items(tl.some_size()))
        self.output_device = tl.some_size()

    src_device_obj = replicate = scatter = parallel_apply = gather = tl.unknown()

    @tl.forwards
    def forward(self, *inputs, **kwargs):
        return call_on_own_device(self.module, inputs, kwargs)


def _on_cpu(module):
    return any(tl.possibly(tl.device(parameter) == "cpu") for parameter in module.parameters())
