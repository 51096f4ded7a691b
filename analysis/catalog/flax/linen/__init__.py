import _inert

from .._functions import *
from .._operations import dot_product_attention_weights
from ..core import FrozenDict
from . import initializers, transforms
from ._layers import (
    RNN, BatchNorm, Bidirectional, Conv, ConvTranspose, Dense, DenseGeneral, Dropout, Embed, GroupNorm, GRUCell, InstanceNorm, LayerNorm,
    LSTMCell, MultiHeadAttention, MultiHeadDotProductAttention, OptimizedLSTMCell, PReLU, RMSNorm, RNNCellBase,
    SelfAttention, Sequential, SimpleCell,
)
from ._scope import Boxing as with_logical_partitioning
from ._scope import Boxing as with_partitioning
from .initializers import ones, ones_init, zeros, zeros_init
from .module import Module, compact, merge_param, nowrap
from .transforms import broadcast, checkpoint, jit, map_variables, remat, remat_scan, scan, vmap

with_logical_constraint = _inert.unchanged
