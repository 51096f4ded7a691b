"""What training libraries do with a model and its batches. The device that they choose is not known."""

import _inert
import tensorls as tl
import torch


def moved(value, device):
    if tl.is_unknown(value):
        return value
    if isinstance(value, dict):
        return {key: moved(item, device) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)([moved(item, device) for item in value])
    if isinstance(value, (int, float, str)) or value is None:
        return value
    return value.to(device=device) if isinstance(value, torch.Tensor) else tl.unknown()


class DeviceLoader:
    def __init__(self, loader, device):
        self._loader = loader
        self._device = device
        self._length = tl.some_size()

    def __iter__(self):
        return iter(tl.map_items(lambda batch: moved(batch, self._device), self._loader))

    def __len__(self):
        return self._length

    def __getattr__(self, name):
        return getattr(self._loader, name)


class Launcher:
    print = log = save = backward = _inert.nothing

    def __init__(self, *args, **options):
        self.device = tl.unknown()

    def _prepared(self, value):
        if tl.certainly(isinstance(value, torch.nn.Module)):
            return value.to(device=self.device)
        return DeviceLoader(value, self.device) if tl.certainly(isinstance(value, torch.utils.data.DataLoader)) else value

    @tl.forwards
    def prepare(self, *values, **options):
        prepared = tuple([self._prepared(value) for value in values])
        return prepared[0] if len(prepared) == 1 else prepared
