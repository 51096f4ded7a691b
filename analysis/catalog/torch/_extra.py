from ._decompositions import *
from ._numerics import *
from ._signals import *
