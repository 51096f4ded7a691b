import _inert
import tensorls as tl

pi = 3.141592653589793
e = 2.718281828459045
tau = 6.283185307179586
inf = float("inf")
nan = float("nan")

floor = tl.math_floor
ceil = tl.math_ceil
trunc = tl.math_trunc


def _real_function(name):
    def function(x):
        return tl.real_function(name, float(x))

    return function


sqrt = _real_function("sqrt")
cbrt = _real_function("cbrt")
exp = _real_function("exp")
expm1 = _real_function("expm1")
log2 = _real_function("log2")
log10 = _real_function("log10")
log1p = _real_function("log1p")
sin = _real_function("sin")
cos = _real_function("cos")
tan = _real_function("tan")
asin = _real_function("asin")
acos = _real_function("acos")
atan = _real_function("atan")
sinh = _real_function("sinh")
cosh = _real_function("cosh")
tanh = _real_function("tanh")
asinh = _real_function("asinh")
acosh = _real_function("acosh")
atanh = _real_function("atanh")
erf = _real_function("erf")
erfc = _real_function("erfc")
gamma = _real_function("gamma")
lgamma = _real_function("lgamma")


atan2 = hypot = dist = fmod = fsum = remainder = copysign = ldexp = _inert.some_float


def log(x, base=None):
    natural = tl.real_function("log", float(x))
    return natural if base is None else natural / log(base)


def pow(x, y):
    return float(x) ** float(y)


def exp2(x):
    return pow(2, x)


def fabs(x):
    return abs(float(x))


def degrees(x):
    return float(x) * (180 / pi)


def radians(x):
    return float(x) * (pi / 180)


def isnan(x):
    x = float(x)
    return x != x if tl.is_constant(x) else tl.some_bool()


def isinf(x):
    return fabs(x) == inf


def isfinite(x):
    return not isnan(x) and not isinf(x)


def isclose(a, b, *, rel_tol=1e-9, abs_tol=0.0):
    a, b = float(a), float(b)
    if not tl.is_constant((a, b)):
        return tl.some_bool()
    return a == b or (isfinite(a - b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol))


def prod(iterable, *, start=1):
    return tl.builtin_prod(iterable, start)


def isqrt(n):
    return floor(sqrt(n)) if tl.certainly(n < 2**50) else tl.some_size()


def gcd(*integers):
    if not tl.is_constant(integers):
        return tl.some_size()
    result = 0
    for other in integers:
        while other:
            result, other = other, result % other
    return abs(result)


def lcm(*integers):
    result = 1
    for other in integers:
        result = abs(result * other) // max(gcd(result, other), 1)
    return result


def factorial(n):
    return prod(range(1, n + 1))


def perm(n, k=None):
    return factorial(n) if k is None else prod(range(n - k + 1, n + 1))


def comb(n, k):
    return perm(n, k) // factorial(k)
