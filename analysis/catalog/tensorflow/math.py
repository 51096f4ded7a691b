"""tf.math."""

from collections import namedtuple

import tensorls as tl
from tensorls.framework import complex_dtype, real_dtype
from tensorls.shapes import any_shape, has_rank

from ._core import (INEXACT, NUMBER, REAL, TF, alike, binary, convert, data_size, dtype_of, indices_of, new,
                    of_kind, retyped, rewritten, shaped, unary)

acos = acosh = asin = asinh = atan = atanh = cos = cosh = sin = sinh = tan = tanh = unary(INEXACT)
exp = expm1 = log = log1p = reciprocal = reciprocal_no_nan = rsqrt = sigmoid = sqrt = unary(INEXACT)
bessel_i0 = bessel_i0e = bessel_i1 = bessel_i1e = ceil = floor = rint = digamma = lgamma = unary("float")
erf = erfc = erfcinv = erfinv = ndtri = log_sigmoid = unary("float")
conj = negative = sign = square = round = unary(NUMBER)
abs = unary(NUMBER, "real")
is_finite = is_inf = is_nan = unary("float", "bool")
logical_not = unary("bool")
invert_permutation = unary("int")

_add = binary(NUMBER + " string", op="+")
subtract = binary(NUMBER, op="-")
multiply = binary(NUMBER, op="*")
floordiv = binary(REAL, op="//")
floormod = mod = binary(REAL, op="%")
maximum = binary(REAL, op="max")
minimum = binary(REAL, op="min")
pow = squared_difference = binary(NUMBER)
multiply_no_nan = xdivy = xlog1py = xlogy = binary(INEXACT)
equal = not_equal = binary(None, "bool")
greater = greater_equal = less = less_equal = binary(REAL, "bool")
logical_and = logical_or = logical_xor = binary("bool")
_times = binary(op="*")
_bitwise = binary("bool int")
_of_floats = binary("float")


def add(x, y, name=None):
    # Unlike the operator, this converts its first operand without looking at the second.
    return _add(x if tl.is_unknown(x) else convert(x), y)


def truediv(x, y, name=None):
    value = tl.elementwise(TF, "same", *alike(x, y), accepts=NUMBER)
    if tl.certainly(tl.dtype_kind(value) != "int"):
        return value
    if tl.possibly(tl.dtype_kind(value) != "int"):
        return retyped(value, tl.unknown())
    return retyped(value, "float32" if tl.dtype(value) in ("int8", "uint8", "int16", "uint16") else "float64")


divide = divide_no_nan = truediv


def atan2(y, x, name=None):
    return _of_floats(y, x)


def igamma(a, x, name=None):
    return _of_floats(a, x)


igammac = polygamma = igamma


def zeta(x, q, name=None):
    return _of_floats(x, q)


def nextafter(x1, x2, name=None):
    return _of_floats(x1, x2)


def betainc(a, b, x, name=None):
    return _of_floats(_of_floats(a, b), x)


def scalar_mul(scalar, x, name=None):
    tl.require_rank(convert(scalar), 0, 0, "the scalar")
    return multiply(scalar, x)


def softplus(features, name=None):
    return rewritten(of_kind(features, "float"))


softsign = softplus


def real(input, name=None):
    return retyped(convert(input), real_dtype(tl.dtype(convert(input))))


imag = angle = real


def _complex(real, imag, name=None):
    value = _of_floats(real, imag)
    return retyped(value, complex_dtype(tl.dtype(value)))


def _reduction(kinds, gives=None):
    def function(input_tensor, axis=None, keepdims=False, name=None):
        x = of_kind(input_tensor, kinds)
        return tl.reduce(TF, x, axis, bool(keepdims), None if gives is None else gives(tl.dtype(x)))

    return function


reduce_sum = reduce_mean = reduce_euclidean_norm = _reduction(NUMBER)
reduce_max = reduce_min = _reduction(REAL)
reduce_all = reduce_any = _reduction("bool")
reduce_logsumexp = _reduction("float")
reduce_std = reduce_variance = _reduction(INEXACT, real_dtype)


def reduce_prod(input_tensor, axis=None, keepdims=False, name=None):
    x = convert(input_tensor)
    value, sizes = reduce_sum(x, axis, keepdims), tl.field(x, "contents")
    if isinstance(sizes, tuple) and not tl.is_unknown(sizes) and tl.certainly(tl.rank(value) == 0):
        return tl.like(value, contents=tl.numel(sizes))
    return value


def count_nonzero(input, axis=None, keepdims=None, dtype="int64", name=None):
    return tl.reduce(TF, convert(input), axis, bool(keepdims), dtype_of(dtype))


def zero_fraction(value, name=None):
    return new((), "float32", convert(value))


def is_non_decreasing(x, name=None):
    return new((), "bool", convert(x))


is_strictly_increasing = is_non_decreasing


def lbeta(x, name=None):
    return reduce_logsumexp(x, -1)


def argmax(input, axis=None, output_type="int64", name=None):
    x = of_kind(input, "bool int float")
    return tl.reduce(TF, x, 0 if axis is None else tl.as_int(axis, "axis"), False, dtype_of(output_type), nonempty=True)


argmin = argmax


def cumsum(x, axis=0, exclusive=False, reverse=False, name=None):
    x = of_kind(x, NUMBER)
    tl.axis(x, axis)
    return rewritten(x)


cumprod = cumulative_logsumexp = cumsum


def softmax(logits, axis=None, name=None):
    x = of_kind(logits, "float")
    tl.axis(x, -1 if axis is None else axis)
    return rewritten(x)


log_softmax = softmax


def l2_normalize(x, axis=None, epsilon=1e-12, name=None, dim=None):
    x = of_kind(x, INEXACT)
    tl.axes(x, axis if dim is None else dim)
    return rewritten(x)


def add_n(inputs, name=None):
    if tl.is_unknown(inputs) or tl.is_tensor(inputs):
        return convert(tl.unknown())
    parts = alike(*inputs)
    shape = tl.shape(parts[0])
    for part in parts:
        shape = tl.same_shape(shape, part)
    return new(shape, tl.dtype(parts[0]), *parts)


def accumulate_n(inputs, shape=None, tensor_dtype=None, name=None):
    return add_n(inputs)


def polyval(coeffs, x, name=None):
    return tl.elementwise(TF, "same", *alike(x, *coeffs)) if len(coeffs) > 1 else tl.unknown()


TopKV2 = namedtuple("TopKV2", ("values", "indices"))


def top_k(input, k=1, sorted=True, index_type="int32", name=None):
    x, k = of_kind(input, REAL), tl.as_int(k, "k")
    tl.require(k <= tl.size(x, -1), "index-out-of-range", "cannot take the top {} of {}", k, tl.size(x, -1))
    values = shaped(x, tl.with_size(x, -1, k))
    return TopKV2(values, retyped(values, dtype_of(index_type)))


def in_top_k(targets, predictions, k, name=None):
    targets, predictions = indices_of(targets, "the targets"), convert(predictions)
    return new(tl.signature("b,bc->b", targets, predictions), "bool", targets, predictions)


def bincount(arr, weights=None, minlength=None, maxlength=None, dtype="int32", name=None, axis=None, binary_output=False):
    x = convert(arr)
    fixed = minlength is not None and maxlength is not None and tl.certainly(minlength >= maxlength)
    rows = () if axis is None or axis == 0 else tl.shape(x)[:-1]
    return new(rows + (tl.as_int(maxlength) if fixed else data_size(),),
               dtype_of(dtype) if weights is None else tl.dtype(convert(weights)), x)


def confusion_matrix(labels, predictions, num_classes=None, weights=None, dtype="int32", name=None):
    size = data_size() if num_classes is None else tl.as_int(num_classes)
    return new((size, size), dtype_of(dtype), convert(labels), convert(predictions))


def unsorted_segment_sum(data, segment_ids, num_segments, name=None):
    x, ids = of_kind(data, NUMBER), indices_of(segment_ids, "the segment ids")
    if not has_rank(ids):
        return shaped(x, (tl.as_int(num_segments),) + any_shape())
    tl.same_shape(tl.shape(x)[: tl.rank(ids)], ids)
    return shaped(x, (tl.as_int(num_segments),) + tl.shape(x)[tl.rank(ids):])


unsorted_segment_max = unsorted_segment_min = unsorted_segment_prod = unsorted_segment_sum


def unsorted_segment_mean(data, segment_ids, num_segments, name=None):
    return truediv(unsorted_segment_sum(data, segment_ids, num_segments), 1)


unsorted_segment_sqrt_n = unsorted_segment_mean


def segment_sum(data, segment_ids, name=None):
    tl.require_rank(convert(segment_ids), 1, 1, "the segment ids")
    return unsorted_segment_sum(data, segment_ids, data_size())


segment_max = segment_mean = segment_min = segment_prod = segment_sum
