import copy

import tensorls as tl
from torch._plumbing import do_nothing
from torch.nn import Module

from .lr_scheduler import LRScheduler

update_bn = do_nothing


class SWALR(LRScheduler):
    pass


class AveragedModel(Module):
    def __init__(self, model, device=None, avg_fn=None, multi_avg_fn=None, use_buffers=False):
        self.module = copy.deepcopy(model) if device is None else copy.deepcopy(model).to(device)
        self.n_averaged = self.avg_fn = self.multi_avg_fn = tl.unknown()
        self.use_buffers = use_buffers

    @tl.forwards
    def forward(self, *args, **kwargs):
        return self.module(*args, **kwargs)

    update_parameters = do_nothing
