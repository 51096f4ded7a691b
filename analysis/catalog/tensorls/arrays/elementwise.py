"""Functions of single elements."""

import math

import tensorls as tl
from tensorls.framework import real_dtype

from .base import INTEGRAL, NUMBER, ORDERED, ArrayBase, holding, number_in, overwritten

# Sizes are often worked out with these, as in `int(np.ceil(n / 8))`. Each gives None outside its domain.
_ON_CONSTANTS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b if b != 0 else None,
    "//": lambda a, b: a // b if b != 0 else None,
    "%": lambda a, b: a % b if b != 0 else None,
    "**": lambda a, b: a**b if a > 0 and 0 <= b < 32 else None,
    "min": min,
    "max": max,
    "abs": abs,
    "negative": lambda a: -a,
    "sqrt": lambda a: math.sqrt(a) if a >= 0 else None,
    "log2": lambda a: math.log2(a) if a > 0 else None,
    "ceil": math.ceil,
    "floor": math.floor,
    "round": round,
}
_ON_CONTENTS = ("+", "-", "*", "//", "%", "min", "max")


def _folded(value, op, operands):
    numbers = tl.map_items(number_in, operands)
    if tl.is_constant(numbers) and None not in numbers and all([abs(number) < 2**31 for number in numbers]):
        return holding(value, _ON_CONSTANTS[op](*numbers))
    return value


def elementwise_rule(name):
    """The ufunc of this name, as a function of the framework and the operands."""
    _, gives, accepts, op = _UFUNCS[name]
    hook = gives if gives in ("counting", "averaged", "widened") else None
    contents_op = op if op in _ON_CONTENTS else None

    def apply(functions, *operands):
        value = tl.elementwise(functions, "same" if hook else gives, *operands, accepts=accepts, op=contents_op)
        if hook and tl.possibly(hook == "widened" or tl.dtype_kind(value) != "float"):
            dtype = getattr(functions, hook)(tl.dtype(value))
            if not tl.certainly(dtype == tl.dtype(value)):
                value = tl.like(value, dtype=dtype, contents=None)
        return _folded(value, op, operands) if op and tl.certainly(tl.rank(value) == 0) else value

    return apply


class Ufunc:
    def __init__(self, functions, name):
        self.nin, self._gives, _, self._op = _UFUNCS[name]
        self.__name__, self.nout = name, 1
        self._functions, self._rule = functions, elementwise_rule(name)

    def apply(self, *operands):
        return self._rule(self._functions, *operands)

    def __call__(self, *arguments, out=None, dtype=None, where=True, **options):
        if not tl.is_exact(arguments):
            return tl.unknown()
        if not self.nin <= len(arguments) <= self.nin + 1:
            tl.fail("invalid-argument", "{} takes {} operands, but got {}", self.__name__, self.nin, len(arguments))
        functions = self._functions
        functions.read(arguments)
        value = self.apply(*arguments[: self.nin])
        if dtype is not None and self._gives != "bool":
            value = functions.retyped(value, functions.dtype_of(dtype))
        if where is not True:
            value = functions.shaped(value, tl.broadcast(value, functions.operand(where)))
        if len(arguments) > self.nin:
            out = arguments[-1]
        if out is not None:
            return functions.finish(value, out) if "casting" in options else functions.store(out, value)
        return functions.wrap(functions.wrap(value, arguments[0]), arguments[-1])

    def _folded_dtype(self, x, dtype):
        natural = tl.dtype(self.apply(x, x))
        return self._functions.dtype_of(dtype, self._functions.accumulated(natural) if self._op in ("+", "*") else natural)

    def reduce(self, array, axis=0, dtype=None, out=None, keepdims=False, initial=None, where=True, **options):
        x = self._functions.operand(array)
        if tl.certainly(tl.rank(x) == 0):
            axis = None
        return self._functions.finish(tl.reduce(self._functions, x, axis, keepdims, self._folded_dtype(x, dtype)), out)

    def accumulate(self, array, axis=0, dtype=None, out=None):
        x = self._functions.operand(array)
        tl.axis(x, axis)
        return self._functions.finish(self._functions.retyped(x, self._folded_dtype(x, dtype)), out)

    def reduceat(self, array, indices, axis=0, dtype=None, out=None):
        x = self.accumulate(array, axis, dtype)
        return self._functions.shaped(x, tl.with_size(x, axis, tl.numel(self._functions.operand(indices))))

    def outer(self, A, B, **options):
        a, b = self._functions.operand(A), self._functions.operand(B)
        shape = tl.shape(a) + tl.shape(b)
        return self(self._functions.shaped(a, shape), self._functions.shaped(b, shape), **options)

    def at(self, a, indices, b=None):
        tl.assign(self._functions, a, indices, 0 if b is None else b)
        overwritten(a)


# Each family: the count of operands, the dtype given, the kinds accepted and the names. `name:op` folds constants.
# The dtype is as for tl.elementwise, or the name of a hook: "counting", "averaged" or "widened".
_FAMILIES = (
    (1, "floating", None, "sin cos tan arcsin arccos arctan asin acos atan sinh cosh tanh arcsinh arccosh arctanh asinh "
                          "acosh atanh exp exp2 expm1 log log2:log2 log10 log1p sqrt:sqrt rint:round"),
    (1, "floating", ORDERED, "spacing rad2deg degrees deg2rad radians cbrt fabs:abs"),
    (1, "same", ORDERED, "ceil:ceil floor:floor trunc fix"),
    (1, "same", NUMBER, "sign positive negative:negative"),
    (1, "same", INTEGRAL, "invert bitwise_not bitwise_invert"),
    (1, "counting", None, "reciprocal conjugate conj square"),
    (1, "real", None, "abs:abs absolute:abs"),
    (1, "bool", None, "isnan isfinite isinf isnat logical_not signbit isneginf isposinf isreal iscomplex"),
    (1, "uint8", INTEGRAL, "bitwise_count"),
    (2, "same", None, "add:+ multiply:* minimum:min maximum:max fmin:min fmax:max"),
    (2, "same", NUMBER, "subtract:-"),
    (2, "same", INTEGRAL, "bitwise_and bitwise_or bitwise_xor"),
    (2, "same", "int other", "gcd lcm"),
    (2, "counting", None, "power:** pow:**"),
    (2, "counting", ORDERED, "floor_divide:// remainder:% mod:% fmod"),
    (2, "counting", INTEGRAL, "left_shift right_shift bitwise_left_shift bitwise_right_shift"),
    (2, "averaged", None, "divide:/ true_divide:/"),
    (2, "widened", None, "float_power"),
    (2, "floating", ORDERED, "arctan2 atan2 hypot logaddexp logaddexp2 copysign nextafter heaviside"),
    (2, "bool", None, "equal not_equal less less_equal greater greater_equal logical_and logical_or logical_xor"),
)
_UFUNCS = {
    entry.split(":")[0]: (arity, gives, accepts, entry.split(":")[1] if ":" in entry else None)
    for arity, gives, accepts, entries in _FAMILIES
    for entry in entries.split()
}


class Elementwise(ArrayBase):
    def ufunc_named(self, name):
        return Ufunc(self, name)

    def counting(self, dtype):
        """The dtype of arithmetic that is not defined on bools."""
        return dtype if tl.is_unknown(dtype) else "int8" if dtype == "bool" else dtype

    def divmod(self, x1, x2, *outputs, **options):
        if outputs or options:
            return tl.unknown()
        return self.ufunc_named("floor_divide").apply(x1, x2), self.ufunc_named("remainder").apply(x1, x2)

    def modf(self, x, *outputs, **options):
        if outputs or options:
            return tl.unknown()
        part = tl.elementwise(self, "floating", x, accepts=ORDERED)
        return part, tl.like(part)

    def frexp(self, x, *outputs, **options):
        if outputs or options:
            return tl.unknown()
        mantissa = tl.elementwise(self, "floating", x, accepts=ORDERED)
        return mantissa, self.retyped(mantissa, "int32")

    def ldexp(self, x1, x2, out=None, **options):
        tl.require_dtype(self.operand(x2), INTEGRAL, "the exponent")
        mantissa = tl.elementwise(self, "floating", x1, accepts=ORDERED)
        mantissa = self.retyped(mantissa, self.dtype_of(options.get("dtype"), tl.dtype(mantissa)))
        return self.finish(self.shaped(mantissa, tl.broadcast(mantissa, self.operand(x2))), out)

    def clip(self, a, a_min=None, a_max=None, out=None, *, min=None, max=None, **options):
        value = tl.elementwise(self, "same", self.operand(a), a_min, a_max, min, max)
        if options.get("dtype") is not None:
            value = self.retyped(value, self.dtype_of(options["dtype"]))
        return self.wrap(self.finish(self.rewritten(value), out), a)

    def round(self, a, decimals=0, out=None):
        x, number = self.operand(a), number_in(a)
        value = self.retyped(x, "float16") if tl.certainly(tl.dtype(x) == "bool") else self.rewritten(x)
        if number is not None and tl.is_constant((number, decimals)) and abs(number) < 2**31 and decimals == 0:
            value = holding(value, round(number))
        return self.wrap(self.finish(value, out), a)

    def nan_to_num(self, x, copy=True, nan=0.0, posinf=None, neginf=None):
        return self.rewritten(self.operand(x))

    def real(self, val):
        x = self.operand(val)
        return self.retyped(x, real_dtype(tl.dtype(x)))

    def imag(self, val):
        return self.real(val)

    def angle(self, z, deg=False):
        return self.sinc(z) if tl.dtype(self.operand(z)) == "bool" else tl.elementwise(self, "floating", self.real(z))

    def sinc(self, x):
        x = self.operand(x)
        return self.retyped(x, self.averaged(tl.dtype(x)))

    def i0(self, x):
        return self.sinc(x)

    def isclose(self, a, b, rtol=1e-05, atol=1e-08, equal_nan=False):
        return tl.elementwise(self, "bool", a, b, rtol, atol)

    def where(self, condition, x=..., y=..., **options):
        if x is ... and y is ...:
            return self.nonzero(condition, **options)
        if y is ...:
            tl.fail("invalid-argument", "needs both of x and y, or neither")
        condition = self.operand(condition)
        if x is None or y is None:
            return self.new(tl.broadcast(condition, self.operand(y if x is None else x)), tl.unknown())
        value = tl.elementwise(self, "same", x, y)
        return tl.like(self.new(tl.broadcast(condition, value), tl.dtype(value), condition, value),
                       weak=tl.field(value, "weak"))

    def select(self, condlist, choicelist, default=0):
        value = tl.elementwise(self, "same", *choicelist, default)
        return self.shaped(value, tl.broadcast(value, *self.operands(condlist)))

    def choose(self, a, choices, out=None, mode="raise"):
        a, value = self.operand(a), tl.elementwise(self, "same", *choices)
        tl.require_dtype(a, INTEGRAL, "the index")
        return self.finish(self.shaped(value, tl.broadcast(a, value)), out)

    def piecewise(self, x, condlist, funclist, *arguments, **options):
        return self.rewritten(self.operand(x))

    def iscomplexobj(self, x):
        return tl.dtype_kind(self.operand(x)) == "complex"

    def isrealobj(self, x):
        return not self.iscomplexobj(x)
