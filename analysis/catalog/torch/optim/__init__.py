from tensorls.missing_names import checker as _checker

from . import lr_scheduler, swa_utils
from ._algorithms import *
from .optimizer import Optimizer

__check_missing__ = _checker("torch.optim", ("torch/optim/__init__.py",), ADAM="Adam")
