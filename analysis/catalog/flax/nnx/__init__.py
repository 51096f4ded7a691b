import _inert
from jax import shard_map

from .._functions import *
from . import initializers
from ._layers import (
    RNN, BatchNorm, Bidirectional, Conv, ConvTranspose, Dropout, Einsum, Embed, GroupNorm, GRUCell, InstanceNorm, LayerNorm, Linear,
    LinearGeneral, LSTMCell, MultiHeadAttention, OptimizedLSTMCell, RMSNorm, Sequential,
)
from ._objects import BatchStat, Cache, GraphDef, Intermediate, Module, Optimizer, Param, Rngs, Variable, merge, split
from ._transforms import Carry, grad, jit, remat, scan, value_and_grad, vmap, vmap as pmap

List = list
Dict = dict
data = static = with_partitioning = with_metadata = _inert.unchanged
display = update = _inert.nothing
state = _inert.unknown
