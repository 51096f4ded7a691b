import tensorls as tl
from torch._plumbing import Inert, do_nothing

from ..modules.module import Module
from .data_parallel import call_on_own_device


class DistributedDataParallel(Module):
    __complete__ = False

    @tl.forwards
    def __init__(self, module, device_ids=None, *args, **options):
        self.module = module
        self.device_ids = device_ids

    no_sync = join = Inert
    register_comm_hook = do_nothing

    @tl.forwards
    def forward(self, *inputs, **kwargs):
        return call_on_own_device(self.module, inputs, kwargs)
