import _inert

from .._functions import *
from .._operations import dot_product_attention_weights
from ..core import FrozenDict
from . import initializers
from ._layers import (
    RNN, BatchNorm, Conv, ConvTranspose, Dense, DenseGeneral, Dropout, Embed, GroupNorm, GRUCell, InstanceNorm, LayerNorm,
    LSTMCell, MultiHeadAttention, MultiHeadDotProductAttention, OptimizedLSTMCell, PReLU, RMSNorm, RNNCellBase,
    SelfAttention, Sequential,
)
from ._transforms import broadcast, jit, remat, remat as checkpoint, scan, vmap
from .initializers import ones, ones_init, zeros, zeros_init
from .module import Module, compact, merge_param, nowrap

with_logical_constraint = _inert.unchanged
