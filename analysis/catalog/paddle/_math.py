"""Elementwise functions and products."""

import tensorls as tl
from tensorls import linalg as _shapes
from tensorls.framework import complex_dtype
from tensorls.shapes import differences, trapezoids

from . import _creation, _indexing, _reductions
from ._core import ALIASES, PADDLE, combined, fresh, is_array, operand, operands, resized, same

__aliases__ = ALIASES


def _unary(gives, accepts=None):
    def function(x, name=None, *, out=None):
        return PADDLE.finish(tl.elementwise(PADDLE, gives, operand(x), accepts=accepts), out)

    return function


def _arithmetic(gives, op=None):
    def function(x, y, name=None, *, alpha=1, rounding_mode=None, out=None):
        value = combined(
            gives if rounding_mode is None else "same", operand(x), operand(y), op=op if alpha == 1 else None
        )
        return PADDLE.finish(value if rounding_mode is None else tl.like(value, contents=None), out)

    return function


def _binary(gives, accepts=None, takes_number=False):
    """Unlike arithmetic, these differ in how they promote a tensor of rank 0 or a number."""

    def function(x, y, name=None, *, out=None):
        x = operand(x)
        value = combined(gives, x, y if takes_number else operand(y), accepts)
        if gives != "bool" and not tl.certainly(tl.dtype(x) == tl.dtype(y)):
            floats = tl.certainly(tl.dtype_kind(x) == "float" and tl.dtype(value) == tl.dtype(x))
            if not floats or tl.is_tensor(y) and tl.possibly(tl.rank(y) == 0):
                both = tl.certainly(
                    tl.dtype_kind(x) == tl.dtype_kind(y) == "float" and tl.rank(x) > 0 and tl.rank(y) > 0
                )
                value = value if both else tl.like(value, dtype=tl.unknown())
        return PADDLE.finish(value, out)

    return function


acos = acosh = asin = asinh = atan = atanh = cos = cosh = sin = sinh = tan = tanh = _unary("floating")
exp = expm1 = log = log10 = log1p = log2 = sqrt = rsqrt = reciprocal = sigmoid = _unary("floating")
digamma = lgamma = gammaln = erf = erfinv = i0 = i0e = i1 = i1e = sinc = _unary("floating")
ceil = floor = frac = trunc = sign = sgn = conj = square = neg = negative = positive = _unary("same")
poisson = standard_gamma = _unary("same")
abs = angle = real = imag = _unary("real")
isfinite = isinf = isnan = isneginf = isposinf = isreal = signbit = logical_not = _unary("bool")

add = _arithmetic("same", "+")
subtract = sub = _arithmetic("same", "-")
multiply = mul = _arithmetic("same", "*")
_divide = _arithmetic("floating")
pow = remainder = mod = floor_mod = floor_divide = copysign = _binary("same", takes_number=True)
maximum = minimum = fmax = fmin = heaviside = nextafter = gcd = lcm = gammainc = gammaincc = _binary("same")
hypot = logaddexp = _binary("floating")
equal = eq = _binary("bool", takes_number=True)
not_equal = ne = less_than = less = lt = less_equal = le = greater_than = greater = gt = greater_equal = (
    ge
) = equal
logical_and = logical_or = logical_xor = _binary("bool")


def _quotient(x, y, value):
    """Bools are divided as they are."""
    return tl.like(value, dtype=tl.unknown()) if tl.certainly(tl.dtype(x) == tl.dtype(y) == "bool") else value


def divide(x, y, name=None, *, rounding_mode=None, out=None):
    return PADDLE.finish(_quotient(x, y, _divide(x, y, rounding_mode=rounding_mode)), out)


div = true_divide = divide


def atan2(x, y, name=None):
    value = maximum(x, y)
    return tl.like(value, dtype="float64") if tl.dtype_kind(value) == "int" else value


def deg2rad(x, name=None):
    return fresh(tl.shape(operand(x)), "float32") if tl.dtype(x) in ("int32", "int64") else same(x)


rad2deg = deg2rad


def bitwise_and(x, y, out=None, name=None):
    return PADDLE.finish(combined("same", operand(x), operand(y), "bool int"), out)


bitwise_or = bitwise_xor = bitwise_and


def bitwise_left_shift(x, y, is_arithmetic=True, out=None, name=None):
    return bitwise_and(x, y, out)


bitwise_right_shift = bitwise_left_shift


def bitwise_not(x, out=None, name=None):
    return PADDLE.finish(same(x, "bool int"), out)


bitwise_invert = bitwise_not


def round(x, decimals=0, name=None, *, out=None):
    return PADDLE.finish(same(x), out)


def clip(x, min=None, max=None, name=None, *, out=None):
    x = operand(x)
    shape = tl.shape(x)
    for bound in (min, max):
        if tl.is_tensor(bound) and not tl.certainly(tl.numel(bound) == 1):
            shape = tl.shape(tl.unknown())
    widens = tl.possibly(
        tl.dtype_kind(x) == "int" and "float" in [tl.dtype_kind(end) for end in (min, max) if end is not None]
    )
    return PADDLE.finish(fresh(shape, tl.unknown() if widens else tl.dtype(x)), out)


clamp = clip


def scale(x, scale=1.0, bias=0.0, bias_after_scale=True, act=None, name=None):
    return same(x)


def increment(x, value=1.0, name=None):
    return tl.update(operand(x), contents=None)


def stanh(x, scale_a=0.67, scale_b=1.7159, name=None):
    return tanh(x)


def logit(x, eps=None, name=None):
    return log(x)


def polygamma(x, n, name=None):
    return log(x)


def multigammaln(x, p, name=None):
    return log(x)


def nan_to_num(x, nan=0.0, posinf=None, neginf=None, name=None):
    return same(x)


def renorm(x, p, axis, max_norm):
    return same(x)


def frexp(x, name=None):
    return same(x), same(x)


def lerp(x, y, weight, name=None):
    return resized(x, tl.broadcast(x, operand(y), weight))


def isclose(x, y, rtol=1e-05, atol=1e-08, equal_nan=False, name=None):
    return fresh(tl.shape(operand(x)), "bool")


def allclose(x, y, rtol=1e-05, atol=1e-08, equal_nan=False, name=None):
    operands((x, y))
    return fresh((), "bool")


def equal_all(x, y, name=None):
    return allclose(x, y)


def is_empty(x, name=None):
    return allclose(x, x)


def isin(x, test_x, assume_unique=False, invert=False, name=None):
    return isclose(x, test_x)


def complex(real, imag, name=None, *, out=None):
    return PADDLE.finish(
        fresh(tl.broadcast(operand(real), operand(imag)), complex_dtype(tl.dtype(real))), out
    )


def polar(abs, angle, name=None, *, out=None):
    return complex(
        tl.like(
            operand(abs),
            dtype=tl.dtype(abs) if tl.certainly(tl.dtype(abs) == tl.dtype(angle)) else tl.unknown(),
        ),
        angle,
        out=out,
    )


def as_complex(x, name=None):
    tl.same_size(tl.size(operand(x), -1), 2, "the last axis holds {} numbers instead of {}")
    return fresh(tl.shape(x)[:-1], complex_dtype(tl.dtype(x)))


def as_real(x, name=None):
    return resized(real(x), tl.shape(x) + (2,))


view_as_complex = as_complex
view_as_real = as_real


def add_n(inputs, name=None):
    return same(inputs if tl.is_tensor(inputs) else operands(inputs)[0])


def where(condition, x=None, y=None, name=None, *, out=None):
    if x is None and y is None:
        return _indexing.nonzero(condition, True)
    tl.require_dtype(operand(condition), "bool", "condition")
    if is_array(x) or is_array(y):
        return fresh(tl.broadcast(condition, x, y), tl.unknown())
    value = combined("same", x, y)
    # Numbers become tensors first, and those of rank 0 do not give way.
    dtype = tl.promote(PADDLE, tl.dtype(_creation.to_tensor(x)), tl.dtype(_creation.to_tensor(y)))
    return PADDLE.finish(fresh(tl.broadcast(condition, value), dtype), out)


def matmul(x, y, transpose_x=False, transpose_y=False, name=None, *, out=None):
    x, y = operand(x), operand(y)
    if transpose_x and tl.rank(x) != 1:
        x = tl.swap_axes(PADDLE, x, -1, -2)
    if transpose_y and tl.rank(y) != 1:
        y = tl.swap_axes(PADDLE, y, -1, -2)
    if tl.certainly(tl.dtype_kind(x) == "float" and tl.dtype_kind(y) == "int"):
        y = tl.like(y, dtype=tl.dtype(x))
    if tl.certainly("complex" in (tl.dtype_kind(x), tl.dtype_kind(y))):
        x, y = tl.like(x, dtype=tl.unknown()), tl.like(y, dtype=tl.unknown())
    return PADDLE.finish(tl.matmul(PADDLE, x, y), out)


def mm(x, y, name=None):
    return matmul(x, y)


def bmm(x, y, name=None, *, out=None):
    return PADDLE.finish(_product(tl.signature("bij,bjk->bik", operand(x), operand(y)), x, y), out)


def _product(shape, x, y):
    x, y = operand(x), operand(y)
    return fresh(shape, tl.dtype(x) if tl.certainly(tl.dtype(x) == tl.dtype(y)) else tl.unknown())


def mv(x, vec, name=None):
    return _product(tl.signature("ij,j->i", x, vec), x, vec)


def dot(x, y, name=None, *, out=None):
    tl.require_rank(operand(x), 1, 2)
    return PADDLE.finish(_product(tl.same_shape(x, operand(y))[:-1], x, y), out)


def vecdot(x, y, axis=-1, name=None):
    return _reductions.sum(combined("same", x, y), axis)


def inner(x, y, name=None):
    # A tensor of one element counts as a number.
    if tl.certainly(tl.numel(x) == 1 or tl.numel(y) == 1):
        return _product(tl.shape(tl.unknown()), x, y)
    return _product(_shapes.inner(x, y), x, y)


def outer(x, y, name=None, *, out=None):
    return PADDLE.finish(_product((tl.numel(x), tl.numel(y)), x, y), out)


ger = outer


def kron(x, y, name=None):
    return _product(_shapes.kron(x, y), x, y)


def cross(x, y, axis=9, name=None):
    return _product(tl.broadcast(x, y), x, y)


def tensordot(x, y, axes=2, name=None):
    # Lists of axes are padded and broadcast in a way of Paddle's own.
    known = tl.certainly(isinstance(axes, int) and 0 <= axes <= min(tl.rank(x), tl.rank(y)))
    return _product(
        tl.shape(x)[: tl.rank(x) - axes] + tl.shape(y)[axes:] if known else tl.shape(tl.unknown()), x, y
    )


def addmm(input, x, y, beta=1.0, alpha=1.0, name=None):
    return _product(tl.signature("ij,jk->ik", x, y), x, y)


def baddbmm(input, x, y, beta=1.0, alpha=1.0, name=None):
    return bmm(x, y)


def einsum(equation, *inputs):
    return tl.einsum(PADDLE, equation, *operands(inputs))


def trace(x, offset=0, axis1=0, axis2=1, name=None):
    return resized(x, _shapes.diagonal(x, offset, axis1, axis2)[:-1])


def cdist(x, y, p=2.0, compute_mode="use_mm_for_euclid_dist_if_necessary", name=None):
    return _product(tl.signature("...pm,...rm->...pr", x, y), x, y)


def pdist(x, p=2.0, name=None):
    count = tl.require_rank(x, 2)[0]
    return resized(x, (count * (count - 1) // 2,))


def dist(x, y, p=2, name=None):
    tl.broadcast(x, y)
    return _product((), x, y)


def diff(x, n=1, axis=-1, prepend=None, append=None, name=None, *, out=None):
    return PADDLE.finish(resized(x, differences(x, n, axis, prepend, append)), out)


def cumulative_trapezoid(y, x=None, dx=None, axis=-1, name=None):
    return fresh(trapezoids(operand(y), x, axis), tl.dtype(y) if x is None else tl.unknown())


def trapezoid(y, x=None, dx=None, axis=-1, name=None):
    areas = cumulative_trapezoid(y, x, dx, axis)
    return resized(areas, tl.without_axis(areas, axis))
