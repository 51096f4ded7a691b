from tensorls.missing_names import checker as _checker

from . import attention, functional, init, modules, parallel, parameter, utils
from .modules import *
from .parallel import DataParallel
from .parameter import Buffer, Parameter, UninitializedBuffer, UninitializedParameter

__check_missing__ = _checker(
    "torch.nn", ("torch/nn/__init__.py", "torch/nn/modules/__init__.py"),
    Dense="Linear", MaxPooling2D="MaxPool2d", BatchNormalization="BatchNorm2d", CrossEntropy="CrossEntropyLoss",
    Swish="SiLU", GlobalAvgPool2d="AdaptiveAvgPool2d", Variable="Parameter",
)
