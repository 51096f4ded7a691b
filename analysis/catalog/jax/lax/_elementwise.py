"""Primitives on single elements. Unlike `jax.numpy`, they promote neither dtypes nor ranks."""

import enum

import tensorls as tl
from tensorls.framework import complex_dtype

from .._core import JAX
from .._trees import walk

_INEXACT = "float complex"
_NUMBER = "int float complex"


class Precision(enum.Enum):
    DEFAULT = 0
    HIGH = 1
    HIGHEST = 2


def _same_rank(arrays):
    ranks = [tl.rank(x) for x in arrays if tl.certainly(tl.rank(x) > 0)]
    for rank in ranks[1:]:
        tl.require(rank == ranks[0], "rank-mismatch", "the operands have ranks {} and {}; only scalars are stretched", ranks[0], rank)


def _primitive(gives, accepts, *operands):
    arrays = JAX.operands(operands)
    _same_rank(arrays)
    tl.same_dtype(*arrays)
    return tl.elementwise(JAX, gives, *arrays, accepts=accepts)


def _unary(accepts, gives="same"):
    def apply(x, accuracy=None):
        return tl.elementwise(JAX, gives, x, accepts=accepts)

    return apply


def _binary(accepts, gives="same"):
    @tl.aliases(x1="x", x2="y")
    def apply(x, y):
        return _primitive(gives, accepts, x, y)

    return apply


acos = acosh = asin = asinh = atan = atanh = cos = cosh = sin = sinh = tan = tanh = _unary(_INEXACT)
exp = exp2 = expm1 = log = log1p = logistic = sqrt = rsqrt = reciprocal = _unary(_INEXACT)
bessel_i0e = bessel_i1e = cbrt = ceil = floor = digamma = lgamma = erf = erfc = erf_inv = _unary("float")
neg = sign = square = _unary(_NUMBER)
abs = _unary(_NUMBER, "real")
real = imag = _unary("complex", "real")
is_finite = _unary("float", "bool")
bitwise_not = _unary("bool int")
clz = population_count = _unary("int")

add = sub = mul = div = _binary(_NUMBER)
rem = _binary("int float")
max = min = _binary(None)
atan2 = _binary(_INEXACT)
nextafter = _binary("float")
bitwise_and = bitwise_or = bitwise_xor = _binary("bool int")
shift_left = shift_right_arithmetic = shift_right_logical = _binary("int")
eq = ne = lt = le = gt = ge = _binary(None, "bool")


def igamma(a, x):
    return _primitive("same", "float", a, x)


igammac = igamma


def betainc(a, b, x):
    return _primitive("same", "float", a, b, x)


def round(x, rounding_method=None):
    return ceil(x)


def pow(x, y):
    x = JAX.operand(x)
    return JAX.shaped(JAX.rewritten(x), tl.broadcast(x, JAX.operand(y)))


def integer_pow(x, y):
    return neg(x)


def conj(x):
    x = JAX.operand(x)
    return JAX.retyped(x, complex_dtype(tl.dtype(x)))


def complex(x, y):
    return conj(_primitive("same", "float", x, y))


def clamp(min, x, max):
    return _primitive("same", None, min, x, max)


def select_n(which, *cases):
    which, cases = JAX.operand(which), JAX.operands(cases)
    tl.require_dtype(which, "bool int", "the predicate")
    shape = tl.shape(cases[0])
    for case in cases:
        shape = tl.same_shape(shape, case)
    if tl.certainly(tl.rank(which) > 0):
        tl.same_shape(which, shape)
    return JAX.new(shape, tl.same_dtype(*cases), which, *cases)


def select(pred, on_true, on_false):
    return select_n(pred, on_false, on_true)


def convert_element_type(operand, new_dtype):
    return JAX.astype(operand, new_dtype)


def bitcast_convert_type(operand, new_dtype):
    x, wanted = JAX.operand(operand), JAX.zeros((), new_dtype)
    before, after = x.itemsize, wanted.itemsize
    shape = tl.shape(x) if before == after else tl.shape(x) + (before // after,) if before > after else tl.shape(x)[:-1]
    return JAX.new(shape, tl.dtype(wanted), x)


def reduce_precision(operand, exponent_bits, mantissa_bits):
    return JAX.rewritten(JAX.operand(operand))


def stop_gradient(x):
    return walk(lambda leaf: leaf if tl.is_tensor(leaf) and isinstance(leaf, JAX.tensor) else tl.unknown(), x)


def with_sharding_constraint(x, shardings):
    return stop_gradient(x)


def optimization_barrier(operand):
    return stop_gradient(operand)
