from ..linen.initializers import *
