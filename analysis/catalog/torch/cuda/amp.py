import torch
from torch.amp import GradScaler, custom_bwd, custom_fwd


def autocast(enabled=True, dtype=torch.float16, cache_enabled=True):
    return torch.autocast("cuda", dtype=dtype, enabled=enabled)
