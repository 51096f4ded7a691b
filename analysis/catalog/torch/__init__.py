from . import (
    amp,
    autograd,
    backends,
    compiler,
    cuda,
    distributed,
    distributions,
    fft,
    func,
    hub,
    jit,
    linalg,
    nn,
    optim,
    special,
    utils,
)
from ._tensor import Tensor
from ._types import *
from ._modes import *
from ._creation import *
from ._elementwise import *
from ._views import *
from ._joining import *
from ._reductions import *
from ._products import *
from ._indexing import *
from ._top_level import *
from ._extra import *
