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
bitwise_and_, bitwise_invert_, bitwise_left_shift_ = (
    Tensor.bitwise_and_,
    Tensor.bitwise_invert_,
    Tensor.bitwise_left_shift_,
)
bitwise_not_, bitwise_or_, bitwise_right_shift_ = (
    Tensor.bitwise_not_,
    Tensor.bitwise_or_,
    Tensor.bitwise_right_shift_,
)
bitwise_xor_, cast_, copysign_ = Tensor.bitwise_xor_, Tensor.cast_, Tensor.copysign_
cos_, cosh_, cumprod_ = Tensor.cos_, Tensor.cosh_, Tensor.cumprod_
digamma_, div_, divide_ = Tensor.digamma_, Tensor.div_, Tensor.divide_
equal_, flatten_, floor_divide_ = Tensor.equal_, Tensor.flatten_, Tensor.floor_divide_
floor_mod_, frac_, gammainc_ = Tensor.floor_mod_, Tensor.frac_, Tensor.gammainc_
gammaincc_, gammaln_, gcd_ = Tensor.gammaincc_, Tensor.gammaln_, Tensor.gcd_
greater_equal_, greater_than_, hypot_ = Tensor.greater_equal_, Tensor.greater_than_, Tensor.hypot_
i0_, index_add_, index_fill_ = Tensor.i0_, Tensor.index_add_, Tensor.index_fill_
index_put_, lcm_, less_ = Tensor.index_put_, Tensor.lcm_, Tensor.less_
less_equal_, less_than_, lgamma_ = Tensor.less_equal_, Tensor.less_than_, Tensor.lgamma_
log10_, log1p_, log2_ = Tensor.log10_, Tensor.log1p_, Tensor.log2_
log_, logical_and_, logical_not_ = Tensor.log_, Tensor.logical_and_, Tensor.logical_not_
logical_or_, logical_xor_, logit_ = Tensor.logical_or_, Tensor.logical_xor_, Tensor.logit_
masked_fill_, masked_scatter_, mod_ = Tensor.masked_fill_, Tensor.masked_scatter_, Tensor.mod_
multigammaln_, multiply_, nan_to_num_ = Tensor.multigammaln_, Tensor.multiply_, Tensor.nan_to_num_
neg_, not_equal_, polygamma_ = Tensor.neg_, Tensor.not_equal_, Tensor.polygamma_
pow_, remainder_, renorm_ = Tensor.pow_, Tensor.remainder_, Tensor.renorm_
reshape_, scatter_, scatter_add_ = Tensor.reshape_, Tensor.scatter_, Tensor.scatter_add_
sin_, sinc_, sinh_ = Tensor.sin_, Tensor.sinc_, Tensor.sinh_
square_, squeeze_, sub_ = Tensor.square_, Tensor.squeeze_, Tensor.sub_
subtract_, t_, tan_ = Tensor.subtract_, Tensor.t_, Tensor.tan_
tanh_, transpose_, tril_ = Tensor.tanh_, Tensor.transpose_, Tensor.tril_
triu_, trunc_, unsqueeze_ = Tensor.triu_, Tensor.trunc_, Tensor.unsqueeze_
