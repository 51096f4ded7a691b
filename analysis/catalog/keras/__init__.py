"""Keras 3 on TensorFlow."""

import _inert
from tensorflow._core import TF as __framework__

from ._core import KerasTensor, Variable, version
from .initializers import Initializer
from .layers import Input, InputSpec, Layer
from .losses import Loss
from .metrics import Metric
from .mixed_precision import DTypePolicy
from .models import Model, Sequential
from .optimizers import Optimizer

__installed__ = ("applications",)

device = name_scope = _inert.Context
__version__ = version()
