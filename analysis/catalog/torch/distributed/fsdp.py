import tensorls as tl
from torch.nn import Module


def _with_precision(module, dtype):
    """Under a mixed-precision policy the module computes in another dtype, and casts its inputs itself."""
    if dtype is not None:
        module.to(dtype=tl.unknown())


class FullyShardedDataParallel(Module):
    __complete__ = False

    def __init__(self, module, *args, device_id=None, mixed_precision=None, **options):
        _with_precision(module, mixed_precision)
        # Inputs are moved to the module's device, wherever that is.
        self.module = module.to(device=tl.unknown())

    @tl.forwards
    def forward(self, *args, **kwargs):
        return self.module(*args, **kwargs)

    def __getattr__(self, name):
        return getattr(self.module, name) if hasattr(self.module, name) else tl.unknown()


def fully_shard(module, *, mp_policy=None, **options):
    for part in module if isinstance(module, list) else [module]:
        _with_precision(part, mp_policy)
        part.to(device=tl.unknown())
        part._takes_any_member = True
    return module
