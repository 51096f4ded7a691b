"""The Tensor class. Most methods are the functions of the same name."""

import _inert
import tensorls as tl
from tensorls.arrays.dtypes import item_size, some_number
from tensorls.framework import warn_discarded

from . import _creation, _graph, _indexing, _math, _shaping, _types
from ._core import PADDLE, combined, fresh, in_place, is_array, listed, operand, plain, written

_HABITS = {
    "expand_dims": ".unsqueeze(axis)",
    "get_shape": ".shape",
    "copy": ".clone()",
    "nelement": ".size",
    "log_softmax": "paddle.nn.functional.log_softmax",
    "relu": "paddle.nn.functional.relu",
    "retain_grad": ".retain_grads()",
}

# Under `paddle.enable_static()` the same functions give a Value or a Variable.
_STATIC_MEMBERS = ("get_defining_op", "set_type", "dist_attr", "lod_level", "desc", "op", "block", "all_used_ops")


def _partner(value):
    """What an operator makes of its other operand. None leaves it to that operand's class."""
    if tl.is_operand(PADDLE, value):
        return value
    if is_array(value):
        return plain(value) if tl.certainly(tl.rank(value) == 0) else _creation.to_tensor(value)
    if tl.is_tensor(value) or value is None or isinstance(value, (tuple, list, dict)):
        return operand(value)
    return None


def _operator(function, reflected=False):
    def method(self, other):
        other = _partner(other)
        if other is None:
            return NotImplemented
        return function(other, self) if reflected else function(self, other)

    return method


def _arithmetic(gives, op=None, accepts=None):
    def function(x, y):
        value = combined(gives, x, y, accepts, op)
        return _math._quotient(x, y, value) if gives == "floating" else value

    return _operator(function), _operator(function, True)


def _matrix_product(x, y):
    return (
        tl.unknown()
        if tl.certainly(isinstance(x, (int, float)) or isinstance(y, (int, float)))
        else _math.matmul(x, y)
    )


def _floor_quotient(x, y):
    """A number is made a vector of one element, which lends its axis to a tensor of rank 0."""
    value = combined("same", x, y, op="//")
    if not tl.certainly(tl.rank(value) == 0 and (isinstance(x, (int, float)) or isinstance(y, (int, float)))):
        return value
    return tl.like(value, shape=(1,), contents=tl.field(value, "contents"))


def _bitwise(x, y):
    value = combined("same", x, y, "bool int")
    return tl.like(value, dtype=tl.dtype(x) if tl.certainly(tl.dtype(value) == tl.dtype(x)) else tl.unknown())


def _equality(otherwise):
    compare = _arithmetic("bool")[0]

    def method(self, other):
        if other is None:
            return otherwise
        return compare(self, other) if tl.is_operand(PADDLE, other) or is_array(other) else tl.unknown()

    return method


def _converter(dtype):
    def method(self):
        return _creation.cast(self, dtype)

    return method


def _as_number(convert):
    def method(self):
        return tl.unknown() if _graph.is_symbolic(self) else convert(self.item())

    return method


def _moved(self, *arguments, **options):
    return self


def _filled(self, *arguments, **options):
    return written(self)


def _gradient(self):
    _graph.require_property(self, "grad")
    return tl.either(fresh(tl.shape(self), tl.dtype(self)), None)


class Tensor:
    __module__ = "paddle"
    __layout__ = "tensor"
    __complete__ = True
    __array_priority__ = 1000
    __array_ufunc__ = None

    @tl.forwards
    def __new__(cls, *arguments, **options):
        return tl.tensor(cls, tl.shape(tl.unknown()), tl.unknown())

    __init__ = _inert.nothing

    def __missing_member__(self, name):
        if name.startswith("_") or name in _STATIC_MEMBERS or tl.source_defines("paddle/tensor/tensor.pyi", "AbstractTensor", name):
            return tl.unknown()
        if name in _HABITS:
            tl.fail("unknown-member", "a Paddle tensor has no '{}'; use {}", name, _HABITS[name])
        nearest = tl.nearest(name, tuple([member for member, _ in tl.slots(Tensor)]))
        if nearest is not None:
            tl.fail("unknown-member", "a Paddle tensor has no '{}'; did you mean '{}'?", name, nearest)
        tl.fail("unknown-member", "a Paddle tensor has no '{}'", name)

    @property
    def shape(self):
        return _types.Size(tl.shape(self))

    @property
    def size(self):
        if tl.source_defines("paddle/base/dygraph/math_op_patch.py", None, "TensorSize") is False:
            return tl.numel(self)
        count = _types.TensorSize(tl.numel(self))
        count._shape = tl.shape(self)
        return count

    @property
    def ndim(self):
        return tl.rank(self)

    @property
    def dtype(self):
        return _types._named(tl.dtype(self))

    @property
    def itemsize(self):
        return item_size(tl.dtype(self))

    @property
    def T(self):
        return tl.permute(PADDLE, self)

    @property
    def data(self):
        _graph.require_property(self, "data")
        return _creation.clone(self)

    @data.setter
    def data(self, value):
        tl.update(self, operand(value))

    grad = property(_gradient, _inert.nothing)
    mT = property(_shaping.matrix_transpose)
    stop_gradient = requires_grad = persistable = property(_inert.some_bool, _inert.nothing)
    is_leaf = is_cuda = property(_inert.some_bool)
    name = property(_inert.some_str, _inert.nothing)
    place = device = property(lambda self: tl.unknown())

    def dim(self):
        return tl.rank(self)

    ndimension = dim

    def element_size(self):
        return self.itemsize

    def item(self, *args):
        if _graph.is_symbolic(self):
            return self if not args and tl.certainly(tl.rank(self) == 0) else tl.unknown()
        if args:
            return some_number(tl.dtype(self))
        if tl.certainly(tl.numel(self) != 1):
            tl.fail(
                "shape-mismatch", "only a tensor of one element converts to a number, but this is {}", self
            )
        known = tl.field(self, "contents")
        if known is None:
            return some_number(tl.dtype(self))
        return known[0] if isinstance(known, tuple) else known

    def numpy(self, warns=True):
        from numpy._core import NUMPY

        if _graph.is_symbolic(self):
            return self
        return NUMPY.new(
            tl.shape(self), "uint16" if tl.certainly(tl.dtype(self) == "bfloat16") else tl.dtype(self)
        )

    def __array__(self, dtype=None, copy=None):
        _graph.refuse_in(self, ("array", "asarray"), "keep it a tensor")
        return tl.unknown() if _graph.is_symbolic(self) else self.numpy()

    def astype(self, dtype):
        if tl.result_is_discarded():
            warn_discarded()
        return _creation.cast(self, dtype)

    def type_as(self, other):
        return tl.like(_creation.clone(self), dtype=tl.dtype(operand(other)))

    def to(self, *args, dtype=None, other=None, **options):
        for target in args + (dtype, other):
            if tl.is_unknown(target) or isinstance(target, str) and not tl.is_constant(target):
                return tl.like(self, dtype=tl.unknown())
            if tl.is_tensor(target):
                return self.type_as(target)
            if isinstance(target, _types.dtype) or isinstance(target, str) and target in _types._DTYPES:
                return _creation.cast(self, target)
        return self

    def new_zeros(self, size, *rest, dtype=None, **options):
        return fresh(tl.as_shape(listed(size, rest)), PADDLE.dtype_of(dtype, tl.dtype(self)))

    new_ones = new_empty = new_zeros

    def new_full(self, size, fill_value, *, dtype=None, **options):
        return self.new_zeros(size, dtype=dtype)

    def set_value(self, value):
        _graph.require_eager(self, "set_value")
        if tl.is_tensor(value):
            tl.same_shape(self, value)
            if tl.certainly(tl.dtype(self) != "bfloat16"):
                tl.same_dtype(self, value)
        written(self)

    def set_(self, *arguments, **options):
        return tl.update(self, shape=tl.shape(tl.unknown()), dtype=tl.unknown())

    def resize_(self, shape, fill_zero=False, name=None):
        return tl.update(self, shape=tl.as_shape(shape))

    def detach(self):
        return _creation.clone(self)

    cpu = cuda = pin_memory = contiguous = detach_ = requires_grad_ = _moved
    uniform_ = normal_ = exponential_ = bernoulli_ = random_ = _filled
    fill_, zero_ = _graph.eager_only("fill_", _filled), _graph.eager_only("zero_", _filled)
    copy_, fill_diagonal_ = _graph.eager_only("copy_", _filled), _graph.eager_only("fill_diagonal_", _filled)
    backward = _graph.eager_only("backward", _inert.nothing)
    clear_grad = clear_gradient = retain_grads = _inert.nothing
    is_contiguous = is_dense = is_dist = is_sparse = _inert.some_bool
    repeat = _shaping.tile

    def cumsum_(self, axis=None, dtype=None, name=None):
        return tl.update(self, self.cumsum(axis, tl.unknown() if dtype is None else dtype))

    def __len__(self):
        return tl.size(self, 0)

    def __iter__(self):
        return iter(tl.unstack(PADDLE, self))

    def __bool__(self):
        if _graph.is_symbolic(self):
            _graph.refuse_in(self, ("max", "min", "sorted"), "use Paddle's function")
            _graph.join_graph(self)
            return tl.some_bool()
        if tl.certainly(tl.numel(self) != 1):
            tl.fail(
                "ambiguous-truth", "{} is neither true nor false; use .any(), .all() or `is not None`", self
            )
        return tl.some_bool() if tl.field(self, "contents") is None else bool(self.item())

    def __getitem__(self, key):
        return _indexing._selected(self, key)

    def __setitem__(self, key, value):
        tl.assign(PADDLE, self, _indexing._key(key), _indexing._key(value) if tl.is_tensor(value) else 0)
        written(self)

    def __hash__(self):
        return tl.some_int()

    __int__ = __index__ = _as_number(int)
    __float__ = _as_number(float)
    __add__, __radd__ = _arithmetic("same", "+")
    __sub__, __rsub__ = _arithmetic("same", "-")
    __mul__, __rmul__ = _arithmetic("same", "*")
    __truediv__, __rtruediv__ = _arithmetic("floating")
    __floordiv__, __rfloordiv__ = _operator(_floor_quotient), _operator(_floor_quotient, True)
    __mod__, __rmod__ = _arithmetic("same", "%")
    __pow__, __rpow__ = _arithmetic("same")
    __and__ = __or__ = __xor__ = __lshift__ = __rshift__ = _operator(_bitwise)
    __rand__ = __ror__ = __rxor__ = __rlshift__ = __rrshift__ = __and__
    __lt__, __gt__ = __le__, __ge__ = _arithmetic("bool")
    __eq__, __ne__ = _equality(False), _equality(True)
    __matmul__, __rmatmul__ = _operator(_matrix_product), _operator(_matrix_product, True)
    __neg__ = __pos__ = _math.neg
    __abs__ = _math.abs
    __invert__ = _math.bitwise_not

    bool = _converter("bool")
    byte = uint8 = _converter("uint8")
    char = int8 = _converter("int8")
    short = int16 = _converter("int16")
    int = int32 = _converter("int32")
    long = int64 = _converter("int64")
    half = float16 = _converter("float16")
    bfloat16 = _converter("bfloat16")
    float = float32 = _converter("float32")
    double = float64 = _converter("float64")
    cfloat = complex64 = _converter("complex64")
    cdouble = complex128 = _converter("complex128")
    from ._creation import (
        cast, clone, create_parameter, is_complex, is_floating_point, is_integer, is_tensor, multinomial,
        numel, rank, tolist,
    )
    from ._indexing import (
        argwhere, diagonal_scatter, gather, gather_nd, index_add, index_fill, index_put, index_sample,
        index_select, masked_fill, masked_scatter, masked_select, narrow, nonzero, put_along_axis, scatter,
        scatter_add, scatter_nd, scatter_nd_add, scatter_reduce, select_scatter, slice, slice_scatter,
        strided_slice, take, take_along_axis, take_along_dim,
    )
    from ._math import (
        abs, acos, acosh, add, add_n, addmm, allclose, angle, as_complex, as_real, asin, asinh, atan, atan2,
        atanh, baddbmm, bitwise_and, bitwise_invert, bitwise_left_shift, bitwise_not, bitwise_or,
        bitwise_right_shift, bitwise_xor, bmm, cdist, ceil, clamp, clip, conj, copysign, cos, cosh, cross,
        cumulative_trapezoid, deg2rad, diff, digamma, dist, div, divide, dot, eq, equal, equal_all, erf,
        erfinv, exp, expm1, floor, floor_divide, floor_mod, fmax, fmin, frac, frexp, gammainc, gammaincc,
        gammaln, gcd, ge, greater, greater_equal, greater_than, gt, heaviside, hypot, i0, i0e, i1, i1e, imag,
        increment, inner, is_empty, isclose, isfinite, isin, isinf, isnan, isneginf, isposinf, isreal, kron,
        lcm, le, lerp, less, less_equal, less_than, lgamma, log, log10, log1p, log2, logaddexp, logical_and,
        logical_not, logical_or, logical_xor, logit, lt, matmul, maximum, minimum, mm, mod, mul, multigammaln,
        multiply, mv, nan_to_num, ne, neg, negative, nextafter, not_equal, outer, polar, polygamma, pow,
        rad2deg, real, reciprocal, remainder, renorm, round, rsqrt, scale, sgn, sigmoid, sign, signbit, sin,
        sinc, sinh, sqrt, square, stanh, sub, subtract, tan, tanh, tensordot, trace, trapezoid, true_divide,
        trunc, view_as_complex, view_as_real, where,
    )
    from ._reductions import (
        all, amax, amin, any, argmax, argmin, argsort, bincount, bucketize, count_nonzero, cummax, cummin,
        cumprod, cumsum, histogram, kthvalue, logcumsumexp, logsumexp, max, mean, median, min, mode, msort,
        nanmean, nanquantile, nansum, prod, quantile, sort, std, sum, topk, unique, unique_consecutive, var,
    )
    from ._shaping import (
        as_strided, atleast_1d, atleast_2d, atleast_3d, block_diag, broadcast_shape, broadcast_tensors,
        broadcast_to, chunk, concat, diag, diag_embed, diagflat, diagonal, dsplit, expand, expand_as, flatten,
        flip, hsplit, matrix_transpose, moveaxis, permute, ravel, reduce_as, repeat_interleave, reshape,
        reverse, roll, rot90, split, squeeze, stack, swapaxes, swapdims, t, tensor_split, tile, transpose,
        tril, triu, unbind, unflatten, unfold, unsqueeze, unstack, view, view_as, vsplit,
    )
    from .linalg import (
        cholesky, cholesky_inverse, cholesky_solve, cond, corrcoef, cov, eig, eigvals, eigvalsh,
        householder_product, lstsq, lu, matrix_power, multi_dot, norm, pinv, qr, slogdet, solve,
    )
    from .linalg import inv as inverse
    from .nn.functional import softmax

    abs_, acos_, acosh_ = in_place(abs), in_place(acos), in_place(acosh)
    add_, addmm_, asin_ = in_place(add), in_place(addmm), in_place(asin)
    asinh_, atan_, atanh_ = in_place(asinh), in_place(atan), in_place(atanh)
    baddbmm_, bitwise_and_, bitwise_invert_ = in_place(baddbmm), in_place(bitwise_and), in_place(bitwise_invert)
    bitwise_left_shift_, bitwise_not_, bitwise_or_ = in_place(bitwise_left_shift), in_place(bitwise_not), in_place(bitwise_or)
    bitwise_right_shift_, bitwise_xor_, cast_ = in_place(bitwise_right_shift), in_place(bitwise_xor), in_place(cast)
    ceil_, clamp_, clip_ = in_place(ceil), in_place(clamp), in_place(clip)
    copysign_, cos_, cosh_ = in_place(copysign), in_place(cos), in_place(cosh)
    cumprod_, digamma_, div_ = in_place(cumprod), in_place(digamma), in_place(div)
    divide_, equal_, erfinv_ = in_place(divide), in_place(equal), in_place(erfinv)
    exp_, flatten_, floor_ = in_place(exp), in_place(flatten), in_place(floor)
    floor_divide_, floor_mod_, frac_ = in_place(floor_divide), in_place(floor_mod), in_place(frac)
    gammainc_, gammaincc_, gammaln_ = in_place(gammainc), in_place(gammaincc), in_place(gammaln)
    gcd_, greater_equal_, greater_than_ = in_place(gcd), in_place(greater_equal), in_place(greater_than)
    hypot_, i0_, index_add_ = in_place(hypot), in_place(i0), in_place(index_add)
    index_fill_, index_put_, lcm_ = in_place(index_fill), in_place(index_put), in_place(lcm)
    lerp_, less_, less_equal_ = in_place(lerp), in_place(less), in_place(less_equal)
    less_than_, lgamma_, log10_ = in_place(less_than), in_place(lgamma), in_place(log10)
    log1p_, log2_, log_ = in_place(log1p), in_place(log2), in_place(log)
    logical_and_, logical_not_, logical_or_ = in_place(logical_and), in_place(logical_not), in_place(logical_or)
    logical_xor_, logit_, masked_fill_ = in_place(logical_xor), in_place(logit), in_place(masked_fill)
    masked_scatter_, mod_, mul_ = in_place(masked_scatter), in_place(mod), in_place(mul)
    multigammaln_, multiply_, nan_to_num_ = in_place(multigammaln), in_place(multiply), in_place(nan_to_num)
    neg_, not_equal_, polygamma_ = in_place(neg), in_place(not_equal), in_place(polygamma)
    pow_, put_along_axis_, reciprocal_ = in_place(pow), in_place(put_along_axis), in_place(reciprocal)
    remainder_, renorm_, reshape_ = in_place(remainder), in_place(renorm), in_place(reshape)
    round_, rsqrt_, scale_ = in_place(round), in_place(rsqrt), in_place(scale)
    scatter_, scatter_add_, sigmoid_ = in_place(scatter), in_place(scatter_add), in_place(sigmoid)
    sin_, sinc_, sinh_ = in_place(sin), in_place(sinc), in_place(sinh)
    sqrt_, square_, squeeze_ = in_place(sqrt), in_place(square), in_place(squeeze)
    sub_, subtract_, t_ = in_place(sub), in_place(subtract), in_place(t)
    tan_, tanh_, transpose_ = in_place(tan), in_place(tanh), in_place(transpose)
    tril_, triu_, trunc_ = in_place(tril), in_place(triu), in_place(trunc)
    unsqueeze_ = in_place(unsqueeze)

    # Members that exist and are not described.
    apply = apply_ = block = broadcast_shapes = cauchy_ = coalesce = cols = combinations = tl.unknown()
    create_tensor = crows = data_ptr = dense_dim = fill_diagonal_tensor = fill_diagonal_tensor_ = tl.unknown()
    geometric_ = get_device = get_map_tensor = get_selected_rows = get_strides = get_tensor = tl.unknown()
    grad_ = grad_fn = gradient = histogram_bin_edges = histogramdd = indices = inplace_version = tl.unknown()
    is_coalesced = is_same_shape = is_selected_rows = is_sparse_coo = is_sparse_csr = istft = tl.unknown()
    layout = ldexp = ldexp_ = log_normal_ = lu_unpack = multiplex = nanmedian = nnz = num_shard = tl.unknown()
    offset = ormqr = pca_lowrank = placements = process_mesh = reconstruct_from_ = register_hook = tl.unknown()
    rows = set_string_list = set_tensor = set_vocab = shard_index = sparse_dim = tl.unknown()
    split_with_sizes = stft = stride = strides = svd_lowrank = to_dense = to_sparse_coo = tl.unknown()
    to_sparse_csr = top_p_sampling = type = value = values = vander = where_ = tl.unknown()
