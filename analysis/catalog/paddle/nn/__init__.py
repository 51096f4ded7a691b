from paddle._parameter import EagerParamBase as Parameter

from . import functional, initializer
from .layer.activation import *
from .layer.common import *
from .layer.container import *
from .layer.conv import *
from .layer.layers import Layer
from .layer.loss import *
from .layer.norm import *
from .layer.pooling import *
from .layer.rnn import *
from .layer.transformer import *

Module = Layer
