"""Numbers and strings, which `builtins` exports."""

import _inert
import tensorls as tl
from tensorls.mistaken import missing_member, refuse_float_index, refuse_sequence

_DIGITS = "0123456789"
_LOWER = "abcdefghijklmnopqrstuvwxyz"
_UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _negated(self):
    return -tl.primitive_value(self)


def _as_int(self):
    return int(tl.primitive_value(self))


def _as_float(self):
    return float(tl.primitive_value(self))


def _is_nonzero(self):
    return tl.primitive_value(self) != 0


class int:
    __module__ = "builtins"
    __complete__ = True
    __missing_member__ = missing_member
    __layout__ = "boxed"
    __new__ = tl.int_new
    __add__, __radd__ = tl.primitive_add, refuse_sequence(tl.primitive_add)
    __mul__ = __rmul__ = tl.primitive_mul
    __sub__, __rsub__ = tl.primitive_sub, tl.primitive_rsub
    __truediv__, __rtruediv__ = tl.primitive_truediv, tl.primitive_rtruediv
    __floordiv__, __rfloordiv__ = tl.primitive_floordiv, tl.primitive_rfloordiv
    __mod__, __rmod__ = tl.primitive_mod, tl.primitive_rmod
    __pow__, __rpow__ = tl.primitive_pow, tl.primitive_rpow
    __lshift__, __rshift__ = tl.primitive_lshift, tl.primitive_rshift
    __and__ = __rand__ = tl.primitive_and
    __or__ = __ror__ = tl.primitive_or
    __xor__ = __rxor__ = tl.primitive_xor
    __eq__, __ne__, __lt__ = tl.primitive_eq, tl.primitive_ne, tl.primitive_lt
    __le__, __gt__, __ge__ = tl.primitive_le, tl.primitive_gt, tl.primitive_ge
    __abs__, __round__, __repr__ = tl.builtin_abs, tl.builtin_round, tl.primitive_repr
    __neg__, __float__, __bool__ = _negated, _as_float, _is_nonzero
    __int__ = __index__ = __pos__ = conjugate = _as_int
    real = numerator = property(_as_int)
    imag = 0
    denominator = 1
    to_bytes = _inert.some_bytes

    def __invert__(self):
        return ~int(self)

    def bit_length(self):
        return 0 if self == 0 else len(format(abs(self), "b"))

    def bit_count(self):
        return format(abs(self), "b").count("1")

    def is_integer(self):
        return True

    def as_integer_ratio(self):
        return int(self), 1

    @classmethod
    def from_bytes(cls, *args, **options):
        return tl.some_int()


class bool(int):
    __module__ = "builtins"
    __complete__ = True
    __new__ = tl.bool_new


class float:
    __module__ = "builtins"
    __complete__ = True
    __missing_member__ = missing_member
    __layout__ = "boxed"
    __new__ = tl.float_new
    __check_index__ = refuse_float_index
    __add__, __radd__ = tl.primitive_add, refuse_sequence(tl.primitive_add)
    __mul__, __rmul__ = tl.primitive_mul, refuse_sequence(tl.primitive_mul)
    __sub__, __rsub__ = tl.primitive_sub, tl.primitive_rsub
    __truediv__, __rtruediv__ = tl.primitive_truediv, tl.primitive_rtruediv
    __floordiv__, __rfloordiv__ = tl.primitive_floordiv, tl.primitive_rfloordiv
    __mod__, __rmod__ = tl.primitive_mod, tl.primitive_rmod
    __pow__, __rpow__ = tl.primitive_pow, tl.primitive_rpow
    __eq__, __ne__, __lt__ = tl.primitive_eq, tl.primitive_ne, tl.primitive_lt
    __le__, __gt__, __ge__ = tl.primitive_le, tl.primitive_gt, tl.primitive_ge
    __abs__, __round__, __repr__ = tl.builtin_abs, tl.builtin_round, tl.primitive_repr
    __neg__, __int__, __bool__ = _negated, _as_int, _is_nonzero
    __float__ = __pos__ = conjugate = _as_float
    real = property(_as_float)
    imag = 0.0
    hex = _inert.some_str
    fromhex = _inert.unknown

    def is_integer(self):
        return self % 1 == 0

    def as_integer_ratio(self):
        return tl.some_int(), tl.some_size()


class complex:
    __module__ = "builtins"
    __complete__ = True

    def __new__(cls, real=0, imag=0):
        return tl.some_complex()

    @property
    def real(self):
        return tl.some_float()

    imag = real

    def conjugate(self):
        return tl.some_complex()


class str:
    __module__ = "builtins"
    __complete__ = True
    __layout__ = "boxed"
    __new__ = tl.str_new
    __add__, __mod__ = tl.primitive_add, tl.primitive_mod
    __mul__ = __rmul__ = tl.primitive_mul
    __eq__, __ne__, __lt__ = tl.primitive_eq, tl.primitive_ne, tl.primitive_lt
    __le__, __gt__, __ge__ = tl.primitive_le, tl.primitive_gt, tl.primitive_ge
    __len__, __iter__ = tl.primitive_len, tl.primitive_iter
    __getitem__, __contains__ = tl.primitive_getitem, tl.primitive_contains
    __str__, __repr__ = tl.primitive_value, tl.primitive_repr
    lower = casefold = tl.str_lower
    upper = tl.str_upper
    strip, lstrip, rstrip = tl.str_strip, tl.str_lstrip, tl.str_rstrip
    split, rsplit, join = tl.str_split, tl.str_rsplit, tl.str_join
    startswith, endswith = tl.str_startswith, tl.str_endswith
    find, rfind, replace, format = tl.str_find, tl.str_rfind, tl.str_replace, tl.str_format
    swapcase = expandtabs = translate = format_map = _inert.some_str
    istitle = isprintable = isascii = _inert.some_bool
    encode = _inert.some_bytes
    maketrans = _inert.unknown

    def index(self, *args):
        return _found(self.find(*args))

    def rindex(self, *args):
        return _found(self.rfind(*args))

    def count(self, part, start=None, end=None):
        text = self[start:end]
        return len(text.split(part)) - 1 if part else len(text) + 1

    def partition(self, separator):
        parts = self.split(separator, 1)
        return (parts[0], separator, parts[1]) if len(parts) == 2 else (self, "", "")

    def rpartition(self, separator):
        parts = self.rsplit(separator, 1)
        return (parts[0], separator, parts[1]) if len(parts) == 2 else ("", "", self)

    def removeprefix(self, prefix):
        return self[len(prefix) :] if self.startswith(prefix) else self

    def removesuffix(self, suffix):
        return self[: len(self) - len(suffix)] if self.endswith(suffix) else self

    def splitlines(self, keepends=False):
        if keepends or "\r" in self:
            return list(tl.some_items(tl.some_str()))
        return self.removesuffix("\n").split("\n") if self else []

    def capitalize(self):
        return self[:1].upper() + self[1:].lower()

    def title(self):
        if not tl.is_constant(self):
            return tl.some_str()
        return "".join([now.lower() if before.isalpha() else now.upper() for before, now in zip(" " + self, self)])

    def ljust(self, width, fill=" "):
        return self + fill * (width - len(self))

    def rjust(self, width, fill=" "):
        return fill * (width - len(self)) + self

    def center(self, width, fill=" "):
        missing = width - len(self)
        return (fill * (missing // 2 + missing % 2 * (width % 2)) + self).ljust(width, fill)

    def zfill(self, width):
        if self.startswith(("+", "-")):
            return self[0] + self[1:].rjust(width - 1, "0")
        return self.rjust(width, "0")

    def isdigit(self):
        return tl.str_consists_of(self, _DIGITS)

    isdecimal = isnumeric = isdigit

    def isalpha(self):
        return tl.str_consists_of(self, _LOWER + _UPPER)

    def isalnum(self):
        return tl.str_consists_of(self, _LOWER + _UPPER + _DIGITS)

    def isspace(self):
        return self != "" and self.strip() == ""

    def isidentifier(self):
        return self.replace("_", "a").isalnum() and not self[0].isdigit()

    def islower(self):
        return self == self.lower() and self != self.upper()

    def isupper(self):
        return self == self.upper() and self != self.lower()


def _found(position):
    if position < 0:
        raise ValueError("substring not found")
    return position


class bytes:
    __module__ = "builtins"
    __new__ = _inert.some_bytes
    __len__, __iter__, __getitem__ = tl.primitive_len, tl.primitive_iter, tl.primitive_getitem
    decode = hex = _inert.some_str


class bytearray:
    __module__ = "builtins"
    __new__ = _inert.unknown
