"""NumPy's functions, written once for every framework that repeats them.

A framework subclasses ArrayFunctions, overrides the hooks of ArrayBase and exports the methods of one instance:
`sum = NUMPY.sum`. Its array class takes operators and methods from ArrayMethods.
"""

from .creation import Creation
from .elementwise import Elementwise
from .joining import Joining
from .linear_algebra import LinearAlgebra
from .methods import ArrayMethods
from .numerics import Numerics
from .products import Products
from .reductions import Reductions
from .searching import Searching
from .shaping import Shaping
from .transforms import Transforms


class ArrayFunctions(
    Creation, Elementwise, Joining, LinearAlgebra, Numerics, Products, Reductions, Searching, Shaping, Transforms
):
    pass
