"""PaddlePaddle 3 in dynamic mode."""

from math import e, inf, nan, pi

from ._core import PADDLE as __framework__
from ._creation import *
from ._indexing import *
from ._math import *
from ._modes import *
from ._parameter import ParamAttr
from ._reductions import *
from ._shaping import *
from ._tensor import Tensor
from ._types import *
from .linalg import cholesky, eigvalsh, matrix_power, norm
from .linalg import inv as inverse
from .nn.functional import adaptive_avg_pool1d, conv1d, conv2d, conv3d, group_norm, layer_norm, softmax
from .nn.layer.container import DataParallel

__installed__ = ("vision",)

newaxis = None
abs_, acos_, acosh_ = Tensor.abs_, Tensor.acos_, Tensor.acosh_
addmm_, asin_, asinh_ = Tensor.addmm_, Tensor.asin_, Tensor.asinh_
atan_, atanh_, baddbmm_ = Tensor.atan_, Tensor.atanh_, Tensor.baddbmm_
bitwise_and_, bitwise_invert_, bitwise_left_shift_ = Tensor.bitwise_and_, Tensor.bitwise_invert_, Tensor.bitwise_left_shift_
bitwise_not_, bitwise_or_, bitwise_right_shift_ = Tensor.bitwise_not_, Tensor.bitwise_or_, Tensor.bitwise_right_shift_
bitwise_xor_, cast_, copysign_ = Tensor.bitwise_xor_, Tensor.cast_, Tensor.copysign_
cos_, cosh_, cumprod_ = Tensor.cos_, Tensor.cosh_, Tensor.cumprod_
cumsum_, digamma_, div_ = Tensor.cumsum_, Tensor.digamma_, Tensor.div_
divide_, equal_, flatten_ = Tensor.divide_, Tensor.equal_, Tensor.flatten_
floor_divide_, floor_mod_, frac_ = Tensor.floor_divide_, Tensor.floor_mod_, Tensor.frac_
gammainc_, gammaincc_, gammaln_ = Tensor.gammainc_, Tensor.gammaincc_, Tensor.gammaln_
gcd_, greater_equal_, greater_than_ = Tensor.gcd_, Tensor.greater_equal_, Tensor.greater_than_
hypot_, i0_, index_add_ = Tensor.hypot_, Tensor.i0_, Tensor.index_add_
index_fill_, index_put_, lcm_ = Tensor.index_fill_, Tensor.index_put_, Tensor.lcm_
less_, less_equal_, less_than_ = Tensor.less_, Tensor.less_equal_, Tensor.less_than_
lgamma_, log10_, log1p_ = Tensor.lgamma_, Tensor.log10_, Tensor.log1p_
log2_, log_, logical_and_ = Tensor.log2_, Tensor.log_, Tensor.logical_and_
logical_not_, logical_or_, logical_xor_ = Tensor.logical_not_, Tensor.logical_or_, Tensor.logical_xor_
logit_, masked_fill_, masked_scatter_ = Tensor.logit_, Tensor.masked_fill_, Tensor.masked_scatter_
mod_, multigammaln_, multiply_ = Tensor.mod_, Tensor.multigammaln_, Tensor.multiply_
nan_to_num_, neg_, not_equal_ = Tensor.nan_to_num_, Tensor.neg_, Tensor.not_equal_
polygamma_, pow_, remainder_ = Tensor.polygamma_, Tensor.pow_, Tensor.remainder_
renorm_, reshape_, scatter_ = Tensor.renorm_, Tensor.reshape_, Tensor.scatter_
scatter_add_, sin_, sinc_ = Tensor.scatter_add_, Tensor.sin_, Tensor.sinc_
sinh_, square_, squeeze_ = Tensor.sinh_, Tensor.square_, Tensor.squeeze_
sub_, subtract_, t_ = Tensor.sub_, Tensor.subtract_, Tensor.t_
tan_, tanh_, transpose_ = Tensor.tan_, Tensor.tanh_, Tensor.transpose_
tril_, triu_, trunc_ = Tensor.tril_, Tensor.triu_, Tensor.trunc_
unsqueeze_, where_ = Tensor.unsqueeze_, Tensor.where_
