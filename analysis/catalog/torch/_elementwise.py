"""Functions of each element. `abs`, `pow`, `round` and `complex` hide builtins here."""

import collections

import tensorls as tl
from tensorls.tracing import note_effect

from ._core import (
    ALIASES,
    FLOAT,
    INEXACT,
    INTEGRAL,
    NUMBER,
    ORDERED,
    REAL_NUMBER,
    TORCH,
    axis,
    binary,
    complex_of,
    finish,
    full_precision,
    result,
    tensor,
    unary,
    warn_discarded,
)

__aliases__ = ALIASES


def _widened(function):
    """For what autocast runs in float32."""

    @tl.aliases(x="input", a="input")
    def widened(input, *, out=None):
        value = function(input, out=out)
        return value if TORCH.autocast is None else tl.like(value, dtype=full_precision(value))

    return widened


sin = cos = tanh = atan = arctan = sinc = exp2 = unary("floating")
sqrt = unary("floating", op="sqrt")
log = _widened(unary("floating", op="log"))
acosh = arccosh = asinh = arcsinh = atanh = arctanh = sin
exp = expm1 = log2 = log10 = log1p = rsqrt = reciprocal = _widened(sin)
tan = sinh = cosh = acos = arccos = asin = arcsin = exp
erf = erfc = erfinv = lgamma = digamma = i0 = deg2rad = rad2deg = unary("floating", ORDERED)
trunc = fix = relu = unary("same", REAL_NUMBER)
ceil = unary("same", REAL_NUMBER, "ceil")
floor = unary("same", REAL_NUMBER, "floor")
frac = unary("same", FLOAT)
neg = negative = positive = unary("same", NUMBER)
abs = absolute = unary("real", NUMBER)
sign = unary("same", ORDERED)
sgn = conj_physical = unary("same")
bitwise_not = unary("same", INTEGRAL)
isnan = isinf = isfinite = isreal = logical_not = unary("bool")
signbit = isposinf = isneginf = unary("bool", ORDERED)

mul = multiply = binary("same", op="*")
true_divide = binary("floating", op="/")
floor_divide = binary("same", REAL_NUMBER, "//")
remainder = binary("same", REAL_NUMBER, "%")
fmod = binary("same", REAL_NUMBER)
copysign = xlogy = binary("floating", ORDERED)
eq = ne = not_equal = binary("bool")
lt = le = gt = ge = less = less_equal = greater = greater_equal = binary("bool", ORDERED)
bitwise_and = bitwise_or = bitwise_xor = binary("same", INTEGRAL)
bitwise_left_shift = bitwise_right_shift = binary("same", "int")


def _of_tensors(gives, accepts=None, op=None):
    """A binary function that takes no Python numbers."""

    def function(input, other, *, out=None):
        return finish(tl.elementwise(TORCH, gives, tensor(input), tensor(other), accepts=accepts, op=op), out)

    return function


maximum = fmax = _of_tensors("same", ORDERED, "max")
minimum = fmin = _of_tensors("same", ORDERED, "min")
atan2 = arctan2 = _of_tensors("floating", ORDERED)
hypot = nextafter = logaddexp2 = igamma = igammac = _of_tensors("same", FLOAT)
logaddexp = _of_tensors("same", INEXACT)
ldexp = _of_tensors("floating")
gcd = lcm = _of_tensors("same", "int")
logical_and = logical_or = logical_xor = _of_tensors("bool")


def add(input, other, *legacy, alpha=1, out=None):
    """`x.add(alpha, y)` is an old spelling that still works."""
    if legacy:
        return finish(tl.elementwise(TORCH, "same", input, legacy[0]), out)
    value = tl.elementwise(TORCH, "same", input, other, op="+" if tl.certainly(alpha == 1) else None)
    if tl.certainly(isinstance(alpha, float)):
        tl.require_dtype(value, INEXACT, "a sum with a float alpha")
    return finish(value, out)


def _difference(input, other):
    value = tl.elementwise(TORCH, "same", input, other, op="-")
    if tl.certainly(tl.dtype(input) == "bool") or tl.certainly(tl.dtype(other) == "bool"):
        mask = input if tl.certainly(tl.dtype(input) == "bool") else other
        tl.fail(
            "dtype-mismatch",
            "a tensor of {} cannot take part in a subtraction; invert a mask with ~",
            tl.dtype(mask),
        )
    if tl.accidental_broadcast(input, other) and tl.called_by_user():
        tl.warn(
            "accidental-broadcast",
            "{} minus {} compares every pair and gives {}; squeeze the column or unsqueeze the vector",
            input,
            other,
            value,
        )
    return value


def sub(input, other, *legacy, alpha=1, out=None):
    value = _difference(input, legacy[0] if legacy else other)
    return finish(value if tl.certainly(alpha == 1) else tl.update(value, contents=None), out)


subtract = sub


def rsub(input, other, alpha=1):
    return tl.update(_difference(input, other), contents=None)


def div(input, other, *, rounding_mode=None, out=None):
    if rounding_mode is None:
        return true_divide(input, other, out=out)
    if tl.certainly(rounding_mode not in ("floor", "trunc")):
        tl.fail("invalid-argument", "rounding_mode must be None, 'floor' or 'trunc', not '{}'", rounding_mode)
    return floor_divide(input, other, out=out) if rounding_mode == "floor" else fmod(input, other, out=out)


divide = div


@tl.aliases(self="input")
def pow(input, exponent, *, out=None):
    value = tl.elementwise(TORCH, "same", input, exponent, op="**")
    if tl.is_constant(exponent) and isinstance(exponent, int) and exponent < 0:
        tl.require_dtype(value, INEXACT, "the base of a negative power")
    return finish(value if TORCH.autocast is None else tl.like(value, dtype=full_precision(value)), out)


def square(input, *, out=None):
    return pow(tensor(input), 2, out=out)


def float_power(input, exponent, *, out=None):
    value = tl.elementwise(TORCH, "same", input, exponent)
    return finish(tl.like(value, dtype=tl.promote(TORCH, "float64", tl.dtype(value))), out)


def round(input, *, decimals=0, out=None):
    op = "round" if tl.certainly(decimals == 0) else None
    return finish(tl.elementwise(TORCH, "same", tensor(input), accepts=REAL_NUMBER, op=op), out)


def logit(input, eps=None, *, out=None):
    return erf(input, out=out)


def polygamma(n, input, *, out=None):
    return erf(input, out=out)


def mvlgamma(input, p, *, out=None):
    tl.require_dtype(input, REAL_NUMBER)
    return erf(input, out=out)


def angle(input, *, out=None):
    return abs(sin(input), out=out)


def nan_to_num(input, nan=0.0, posinf=None, neginf=None, *, out=None):
    return sgn(input, out=out)


_Frexp = collections.namedtuple("frexp", ("mantissa", "exponent"))


def frexp(input, *, out=None):
    return finish(_Frexp(frac(input), tl.elementwise(TORCH, "int32", input)), out)


def heaviside(input, values, *, out=None):
    tl.same_dtype(input, values)
    return finish(tl.elementwise(TORCH, "same", tensor(input), tensor(values), accepts=ORDERED), out)


def clamp(input, min=None, max=None, *, out=None):
    if min is None and max is None:
        tl.fail("invalid-argument", "at least one of min and max is needed")
    if tl.result_is_discarded() and out is None:
        warn_discarded()
    op = "max" if max is None else "min"
    return finish(tl.elementwise(TORCH, "same", tensor(input), min, max, accepts=ORDERED, op=op), out)


clip = clamp


def clamp_min(input, min, *, out=None):
    return clamp(input, min, out=out)


def clamp_max(input, max, *, out=None):
    return clamp(input, None, max, out=out)


def lerp(input, end, weight, *, out=None):
    if tl.certainly(tl.rank(input) > 0 and tl.rank(end) > 0):
        tl.same_dtype(input, end, weight if tl.certainly(tl.rank(weight) > 0) else None)
    return finish(tl.elementwise(TORCH, "same", tensor(input), tensor(end), weight, accepts=INEXACT), out)


def _three_operands(accepts):
    def function(input, tensor1, tensor2, *legacy, value=1, out=None):
        if legacy:
            tensor1, tensor2 = tensor2, legacy[0]
        return finish(
            tl.elementwise(TORCH, "same", tensor(input), tensor(tensor1), tensor(tensor2), accepts=accepts),
            out,
        )

    return function


addcmul = _three_operands(NUMBER)
addcdiv = _three_operands(INEXACT)


def where(condition, input=None, other=None, *, out=None):
    if input is None and other is None:
        from ._indexing import nonzero

        return nonzero(condition, as_tuple=True)
    tl.require_dtype(tensor(condition), "bool uint8", "the condition")
    dtype = tl.promote(TORCH, input, other)
    return finish(tl.elementwise(TORCH, dtype, condition, input, other), out)


def isclose(input, other, rtol=1e-05, atol=1e-08, equal_nan=False):
    tl.same_dtype(input, other)
    return logical_and(input, other)


def allclose(input, other, rtol=1e-05, atol=1e-08, equal_nan=False):
    note_effect("equal", isclose(input, other))
    return tl.some_bool()


def equal(input, other):
    tl.same_device(TORCH, tensor(input), tensor(other))
    note_effect("equal", tensor(input))
    return tl.some_bool()


def isin(elements, test_elements, *, assume_unique=False, invert=False, out=None):
    tl.require_dtype(elements, REAL_NUMBER, "the elements")
    return finish(result(tl.shape(elements), "bool", elements, test_elements), out)


def sigmoid(input, *, out=None):
    return finish(tl.update(tl.elementwise(TORCH, "floating", tensor(input)), note="sigmoid"), out)


def softmax(input, dim, dtype=None, *, out=None):
    return _normalised(input, dim, dtype, "softmax", out)


def log_softmax(input, dim, dtype=None, *, out=None):
    return _normalised(input, dim, dtype, "log_softmax", out)


def _normalised(input, dim, dtype, note, out):
    input = tensor(input)
    dtype = tl.require_dtype(full_precision(input) if dtype is None else dtype, FLOAT)
    if tl.certainly(tl.rank(input) == 0):
        axis(input, dim)
    elif tl.certainly(tl.size(input, dim) == 1) and tl.called_by_user():
        _warn_if_degenerate(input, dim)
    return finish(tl.update(result(tl.shape(input), dtype, input, contiguous="inputs"), note=note), out)


def _warn_if_degenerate(input, dim):
    """Attention over a single key is sound, so only a batch of scores is suspect."""
    if tl.certainly(tl.rank(input) <= 2) or tl.certainly(tl.size(input, -2) != 1 and tl.rank(input) == 3):
        tl.warn(
            "degenerate-softmax",
            "axis {} of {} has size {}, so the result is the same for every input",
            dim,
            input,
            tl.size(input, dim),
        )


def conj(input):
    return tl.like(tensor(input), cls=TORCH.tensor, contiguous=None)


resolve_conj = resolve_neg = conj


def real(input):
    return tl.like(tl.elementwise(TORCH, "real", tensor(input)), contiguous=None)


def imag(input):
    tl.require_dtype(input, "complex")
    return real(input)


def complex(real, imag, *, out=None):
    dtype = tl.require_dtype(tl.same_dtype(real, imag), FLOAT)
    return finish(tl.elementwise(TORCH, complex_of(dtype), tensor(real), tensor(imag)), out)


def polar(abs, angle, *, out=None):
    return complex(abs, angle, out=out)


def view_as_real(input):
    return result(tl.shape(input) + (2,), tl.dtype(imag(input)), input)


def view_as_complex(input):
    shape = tl.require_rank(tensor(input), 1, None)
    tl.same_size(tl.size(shape, -1), 2, "the last axis of {} must hold a real and an imaginary part", input)
    return result(tl.without_axis(shape, -1), complex_of(tl.require_dtype(input, FLOAT)), input)
