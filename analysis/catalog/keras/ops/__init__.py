from ._control import *
from .linalg import *
from .nn import *
from .numpy import *
