"""TensorFlow 2."""

import _inert
import keras
import tensorls as _tl
from keras import initializers, losses, metrics, optimizers
from keras.initializers import Constant as constant_initializer
from keras.initializers import Ones as ones_initializer
from keras.initializers import RandomNormal as random_normal_initializer
from keras.initializers import RandomUniform as random_uniform_initializer
from keras.initializers import Zeros as zeros_initializer

from ._arrays import (argsort, as_string, bitcast, broadcast_to, clip_by_global_norm, clip_by_norm, clip_by_value, concat,
                      constant, convert_to_tensor, dynamic_partition, ensure_shape, expand_dims, fill, guarantee_const,
                      histogram_fixed_width, histogram_fixed_width_bins, identity, is_tensor, linspace, meshgrid, one_hot,
                      ones, ones_like, pad, range, rank, repeat, reshape, reverse, reverse_sequence, roll, searchsorted,
                      sequence_mask, shape, shape_n, size, sort, split, squeeze, stack, stop_gradient, tile, transpose,
                      unique, unique_with_counts, unstack, zeros, zeros_like)
from ._control import TensorArray, cond, foldl, foldr, map_fn, scan, switch_case, vectorized_map, while_loop
from ._core import TF as __framework__
from ._function import (custom_gradient, executing_eagerly, function, init_scope, inside_function, is_symbolic_tensor,
                        numpy_function, py_function)
from ._shapes import TensorShape
from ._slicing import (boolean_mask, gather, gather_nd, scatter_nd, tensor_scatter_nd_add, tensor_scatter_nd_max,
                       tensor_scatter_nd_min, tensor_scatter_nd_sub, tensor_scatter_nd_update, where)
from ._slicing import slice_ as slice
from ._specs import TensorArraySpec, TensorSpec, TypeSpec, type_spec_from_value
from ._tensor import Tensor
from ._variables import GradientTape, Module, Variable
from .debugging import Assert, assert_equal, assert_greater, assert_less, assert_rank
from .dtypes import (DType, as_dtype, bfloat16, bool, cast, complex64, complex128, double, float16, float32, float64, half,
                     int8, int16, int32, int64, resource, saturate_cast, string, uint8, uint16, uint32, uint64, variant)
from .linalg import eig, eigvals, einsum, eye, matmul, norm, tensordot
from .linalg import sqrtm as matrix_square_root
from .math import _complex as complex
from .math import (abs, acos, acosh, add, add_n, argmax, argmin, asin, asinh, atan, atan2, atanh, cos, cosh, cumsum, divide,
                   equal, exp, floor, greater, greater_equal, less, less_equal, logical_and, logical_not, logical_or, maximum,
                   minimum, multiply, negative, not_equal, pow, reduce_all, reduce_any, reduce_logsumexp, reduce_max,
                   reduce_mean, reduce_min, reduce_prod, reduce_sum, round, scalar_mul, sigmoid, sign, sin, sinh, sqrt,
                   square, subtract, tan, tanh, truediv)
from .math import squared_difference as realdiv
from .math import squared_difference as truncatediv
from .math import squared_difference as truncatemod

__version__ = _tl.version("tensorflow") or _tl.some_str()
newaxis = None
print = _inert.nothing
device = name_scope = control_dependencies = _inert.Context
recompute_grad = grad_pass_through = _inert.unchanged
