from ._attention import *
from ._base import Input, InputLayer, InputSpec, Layer
from ._convolution import *
from ._merging import *
from ._plain import *
from ._preprocessing import *
from ._recurrent import *
from ._reshaping import *
