from tensorls.missing_names import checker as _checker

from torch.overrides import has_torch_function, has_torch_function_unary, has_torch_function_variadic

from ..modules.utils import _pair, _single, _triple
from ._activation import *
from ._attention import *
from ._classification import *
from ._conv import *
from ._distance import *
from ._dropout import *
from ._embedding import *
from ._linear import *
from ._loss import *
from ._norm import *
from ._pooling import *
from ._resampling import *

__check_missing__ = _checker("torch.nn.functional", ("torch/nn/functional.py",), swish="silu", cross_entropy_loss="cross_entropy")
