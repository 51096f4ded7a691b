import tensorls as tl


def add(a, b):
    return a + b


def sub(a, b):
    return a - b


def mul(a, b):
    return a * b


def matmul(a, b):
    return a @ b


def truediv(a, b):
    return a / b


def floordiv(a, b):
    return a // b


def mod(a, b):
    return a % b


def pow(a, b):
    return a ** b


def lshift(a, b):
    return a << b


def rshift(a, b):
    return a >> b


def and_(a, b):
    return a & b


def or_(a, b):
    return a | b


def xor(a, b):
    return a ^ b


def eq(a, b):
    return a == b


def ne(a, b):
    return a != b


def lt(a, b):
    return a < b


def le(a, b):
    return a <= b


def gt(a, b):
    return a > b


def ge(a, b):
    return a >= b


def is_(a, b):
    return a is b


def is_not(a, b):
    return a is not b


def iadd(a, b):
    a += b
    return a


def isub(a, b):
    a -= b
    return a


def imul(a, b):
    a *= b
    return a


def itruediv(a, b):
    a /= b
    return a


def ifloordiv(a, b):
    a //= b
    return a


def iand(a, b):
    a &= b
    return a


def ior(a, b):
    a |= b
    return a


def neg(a):
    return -a


def pos(a):
    return +a


def invert(a):
    return ~a


def not_(a):
    return not a


def truth(a):
    return bool(a)


abs = tl.builtin_abs
inv = invert
concat = add
__add__, __sub__, __mul__, __and__, __or__ = add, sub, mul, and_, or_


def index(a):
    return a if isinstance(a, int) else int(a.__index__())


def contains(a, b):
    return b in a


def getitem(a, b):
    return a[b]


def setitem(a, b, c):
    a[b] = c


def delitem(a, b):
    del a[b]


def _picker(pick, keys):
    if len(keys) == 1:
        return lambda target: pick(target, keys[0])
    return lambda target: tuple([pick(target, key) for key in keys])


def itemgetter(*keys):
    return _picker(getitem, keys)


def attrgetter(*paths):
    return _picker(lambda target, path: tl.fold_items(getattr, path.split("."), target), paths)


def methodcaller(name, /, *args, **kwargs):
    return lambda target: getattr(target, name)(*args, **kwargs)
