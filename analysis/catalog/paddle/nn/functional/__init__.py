from paddle._math import sigmoid, tanh
from paddle._shaping import diag_embed

from .activation import *
from .common import *
from .conv import *
from .loss import *
from .norm import *
from .pooling import *
