from . import layers
from .einops import EinopsError, asnumpy, einsum, parse_shape, rearrange, reduce, repeat
from .packing import pack, unpack
