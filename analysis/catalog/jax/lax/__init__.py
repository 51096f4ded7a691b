from . import linalg
from ._control import *
from ._elementwise import *
from ._parallel import *
from ._products import *
from ._shaping import *
