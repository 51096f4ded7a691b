from tensorls.missing_names import checker as _checker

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
from ._core import TORCH as __framework__
from ._extra import *
from ._top_level import *

# Named one by one, so that finding them reads no other file.
from ._tensor import Tensor
from ._saving import load, save
from ._dtypes import (
    bfloat16, bool, cdouble, cfloat, chalf, complex128, complex32, complex64, double, dtype, float, float16,
    float32, float64, float8_e4m3fn, float8_e4m3fnuz, float8_e5m2, float8_e5m2fnuz, half, int, int16, int32,
    int64, int8, long, qint32, qint8, quint8, short, uint16, uint32, uint64, uint8,
)
from ._types import (
    Generator, Size, channels_last, channels_last_3d, contiguous_format, default_generator, device, e,
    finfo, iinfo, inf, initial_seed, is_complex, is_floating_point, is_tensor, layout, manual_seed,
    memory_format, nan, newaxis, numel, pi, preserve_format, promote_types, result_type, seed, sparse_coo,
    sparse_csr, strided,
)
from ._modes import (
    autocast, enable_grad, get_autocast_dtype, get_default_device, get_default_dtype, inference_mode,
    is_autocast_enabled, is_grad_enabled, is_inference_mode_enabled, no_grad, set_default_device,
    set_default_dtype, set_default_tensor_type, set_grad_enabled,
)
from ._creation import (
    arange, as_tensor, asarray, bernoulli, empty, empty_like, empty_permuted, empty_strided, eye,
    from_numpy, frombuffer, full, full_like, linspace, logspace, multinomial, normal, ones, ones_like,
    poisson, rand, rand_like, randint, randint_like, randn, randn_like, randperm, scalar_tensor, tensor,
    tril_indices, triu_indices, zeros, zeros_like,
)
from ._conversion import (
    BFloat16Tensor, BoolTensor, ByteTensor, CharTensor, DoubleTensor, FloatTensor, HalfTensor, IntTensor,
    LongTensor, ShortTensor, clone, detach,
)
from ._elementwise import (
    abs, absolute, acos, acosh, add, addcdiv, addcmul, allclose, angle, arccos, arccosh, arcsin, arcsinh,
    arctan, arctan2, arctanh, asin, asinh, atan, atan2, atanh, bitwise_and, bitwise_left_shift, bitwise_not,
    bitwise_or, bitwise_right_shift, bitwise_xor, ceil, clamp, clamp_max, clamp_min, clip, complex, conj,
    conj_physical, copysign, cos, cosh, deg2rad, digamma, div, divide, eq, equal, erf, erfc, erfinv, exp,
    exp2, expm1, fix, float_power, floor, floor_divide, fmax, fmin, fmod, frac, frexp, gcd, ge, greater,
    greater_equal, gt, heaviside, hypot, i0, igamma, igammac, imag, isclose, isfinite, isin, isinf, isnan,
    isneginf, isposinf, isreal, lcm, ldexp, le, lerp, less, less_equal, lgamma, log, log10, log1p, log2,
    log_softmax, logaddexp, logaddexp2, logical_and, logical_not, logical_or, logical_xor, logit, lt,
    maximum, minimum, mul, multiply, mvlgamma, nan_to_num, ne, neg, negative, nextafter, not_equal, polar,
    polygamma, positive, pow, rad2deg, real, reciprocal, relu, remainder, resolve_conj, resolve_neg, round,
    rsqrt, rsub, sgn, sigmoid, sign, signbit, sin, sinc, sinh, softmax, sqrt, square, sub, subtract, tan,
    tanh, true_divide, trunc, view_as_complex, view_as_real, where, xlogy,
)
from ._views import (
    alias_copy, as_strided_copy, detach_copy, diagonal_copy, expand_copy, permute_copy, select_copy, squeeze_copy,
    t_copy, transpose_copy, unfold_copy, unsqueeze_copy, view_copy,
    adjoint, as_strided, atleast_1d, atleast_2d, atleast_3d, broadcast_shapes, broadcast_tensors,
    broadcast_to, diag, diag_embed, diagonal, flatten, flip, fliplr, flipud, meshgrid, moveaxis, movedim,
    narrow, narrow_copy, permute, ravel, repeat_interleave, reshape, roll, rot90, select, squeeze, swapaxes,
    swapdims, t, tile, transpose, tril, triu, unflatten, unsqueeze,
)
from ._joining import (
    split_with_sizes_copy, unbind_copy,
    cat, chunk, column_stack, concat, concatenate, dsplit, dstack, hsplit, hstack, row_stack, split,
    split_with_sizes, stack, tensor_split, unbind, unsafe_chunk, unsafe_split, unsafe_split_with_sizes,
    vsplit, vstack,
)
from ._reductions import (
    all, amax, amin, aminmax, any, argmax, argmin, argsort, count_nonzero, cummax, cummin, cumprod, cumsum,
    dist, kthvalue, logcumsumexp, logsumexp, max, mean, median, min, mode, msort, nanmean, nanmedian,
    nanquantile, nansum, norm, prod, quantile, sort, std, std_mean, sum, topk, unique, unique_consecutive,
    var, var_mean,
)
from ._products import (
    addbmm, addmm, addmv, addr, baddbmm, bmm, dot, einsum, ger, inner, matmul, mm, mv, outer, tensordot,
    vdot,
)
from ._indexing import (
    argwhere, as_strided_scatter, diagonal_scatter, fill, gather, index_add, index_copy, index_fill,
    index_put, index_reduce, index_select, masked_fill, masked_scatter, masked_select, nonzero,
    nonzero_static, put, scatter, scatter_add, scatter_reduce, select_scatter, slice_scatter, take,
    take_along_dim,
)

abs_ = Tensor.abs_
clamp_ = Tensor.clamp_
clamp_min_ = Tensor.clamp_min_
clamp_max_ = Tensor.clamp_max_
clip_ = Tensor.clip_
detach_ = Tensor.detach_
exp_ = Tensor.exp_
fill_ = Tensor.fill_
floor_ = Tensor.floor_
index_put_ = Tensor.index_put_
log_ = Tensor.log_
neg_ = Tensor.neg_
nan_to_num_ = Tensor.nan_to_num_
relu_ = Tensor.relu_
round_ = Tensor.round_
rsqrt_ = Tensor.rsqrt_
sigmoid_ = Tensor.sigmoid_
sqrt_ = Tensor.sqrt_
tanh_ = Tensor.tanh_
zero_ = Tensor.zero_
resize_as_ = Tensor.resize_as_

_check_spelling = _checker(
    "torch", ("torch/__init__.py", "torch/functional.py", "torch/_C/_VariableFunctions.pyi", "torch/_C/__init__.pyi"),
    expand_dims="unsqueeze", reduce_sum="sum", reduce_mean="mean",
)


def __check_missing__(name):
    # The compiled extension adds classes and narrow dtypes that no installed file mentions.
    if (name[0].islower() or name.endswith("ensor")) and not name[-1].isdigit():
        _check_spelling(name)
