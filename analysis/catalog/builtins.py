import tensorls as tl
from tensorls import mistaken as _mistaken
from tensorls import tracing as _tracing
from _builtin_containers import dict, frozenset, list, range, set, slice, tuple
from _builtin_exceptions import *
from _builtin_scalars import bool, bytearray, bytes, complex, float, int, str
from types import union_of as _union_of

Ellipsis = ...
NotImplemented = tl.not_implemented()
__debug__ = True


class object:
    __complete__ = True
    __new__ = tl.object_new
    __init__ = tl.do_nothing
    __init_subclass__ = tl.do_nothing
    __getattribute__ = tl.object_getattribute
    __setattr__ = tl.object_setattr
    __delattr__ = tl.object_delattr
    __hash__ = tl.builtin_hash
    __format__ = tl.primitive_format
    __eq__ = tl.object_eq

    def __ne__(self, other):
        equal = type(self).__eq__(self, other)
        return equal if equal is NotImplemented else not equal

    def __repr__(self):
        return tl.some_str()

    def __str__(self):
        return repr(self)

    def __dir__(self):
        return dir(self)

    def __reduce__(self):
        return tl.unknown()

    def __reduce_ex__(self, protocol):
        return tl.unknown()

    def __getstate__(self):
        return dict(tl.slots(self))


class type:
    __complete__ = True
    __layout__ = "class"
    __new__ = tl.type_new
    __call__ = tl.type_call
    __or__ = _union_of

    def __ror__(cls, other):
        return _union_of(other, cls)

    def __repr__(cls):
        return f"<class '{(cls.__module__ + '.').removeprefix('builtins.')}{cls.__qualname__}'>"

    def mro(cls):
        return list(cls.__mro__)

    def __subclasses__(cls):
        return list(tl.some_items(tl.unknown()))


class super:
    __layout__ = "super"
    __new__ = tl.super_new


class property:
    __complete__ = True
    __layout__ = "property"

    @tl.forwards
    def __init__(self, fget=None, fset=None, fdel=None, doc=None):
        self.fget = fget
        self.fset = fset
        self.fdel = fdel

    def getter(self, function):
        return type(self)(function, self.fset, self.fdel)

    def setter(self, function):
        return type(self)(self.fget, function, self.fdel)

    def deleter(self, function):
        return type(self)(self.fget, self.fset, function)

    def __get__(self, instance, owner=None):
        return self if instance is None else self.fget(instance)

    @tl.forwards
    def __set__(self, instance, value):
        self.fset(instance, value)

    def __delete__(self, instance):
        self.fdel(instance)


class classmethod:
    __layout__ = "classmethod"

    def __init__(self, function):
        self.__func__ = function

    def __get__(self, instance, owner=None):
        return tl.bind(self.__func__, type(instance) if owner is None else owner)


class staticmethod:
    __layout__ = "staticmethod"

    def __init__(self, function):
        self.__func__ = function

    def __get__(self, instance, owner=None):
        return self.__func__

    def __call__(self, /, *args, **kwargs):
        return self.__func__(*args, **kwargs)


class NoneType:
    __complete__ = True
    __missing_member__ = _mistaken.missing_member_of_none
    __lacks__ = _mistaken.misused_none

    def __new__(cls):
        return None

    def __bool__(self):
        return False


class ellipsis:
    __complete__ = True


class _Code:
    """Of a function's variables only its parameters are listed."""

    def __init__(self, parameters):
        self.co_argcount = len([name for name, kind, _, _ in parameters if kind < 2])
        self.co_varnames = tuple([name for name, kind, _, _ in sorted(parameters, key=lambda one: one[1] in (2, 4))])


class function:
    __complete__ = True

    @property
    def __code__(self):
        return _Code(tl.parameters(self))

    def __get__(self, instance, owner=None):
        return self if instance is None else tl.bind(self, instance)

    def __call__(self, /, *args, **kwargs):
        return self(*args, **kwargs)


class method:
    __complete__ = True
    __call__ = function.__call__
    __missing_member__ = _mistaken.missing_member_of_method
    __radd__ = __mul__ = __truediv__ = _mistaken.refuse_uncalled

    def __new__(cls, function, instance):
        return tl.bind(function, instance)


class module:
    def __init__(self, name, doc=None):
        self.__name__ = name


class generator:
    next = _mistaken.Lacking("an iterator has no member next; use next(iterator)")
    __next__ = tl.next

    def __iter__(self):
        return self

    def send(self, value):
        tl.spoil(self)
        return tl.unknown()

    def close(self):
        pass

    def __lacks__(self, use):
        if use == "subscript" and not tl.caller_invented():
            tl.fail("member-misuse", "an iterator cannot be indexed; make a list of it first")


isinstance = tl.isinstance
issubclass = tl.issubclass
callable = tl.callable
getattr = tl.getattr
setattr = tl.setattr
delattr = tl.delattr
hasattr = tl.hasattr
vars = tl.vars
next = tl.next
iter = tl.builtin_iter
len = tl.builtin_len
zip = tl.builtin_zip
enumerate = tl.builtin_enumerate
reversed = tl.builtin_reversed
sorted = tl.builtin_sorted
sum = tl.builtin_sum
min = tl.builtin_min
max = tl.builtin_max
any = tl.builtin_any
all = tl.builtin_all
abs = tl.builtin_abs
round = tl.builtin_round
repr = tl.builtin_repr
format = tl.builtin_format
hash = tl.builtin_hash
id = tl.builtin_id
ord = tl.builtin_ord
chr = tl.builtin_chr
reveal_type = tl.reveal_type


@tl.forwards
def print(*values, **options):
    if tl.certainly(_tracing.TRACE.staging):
        _tracing.warn_printed(values)
    _tracing.note_effect("print")


breakpoint = tl.do_nothing
help = tl.do_nothing


@tl.forwards
def map(function, iterable, *others, strict=False):
    if others:
        return tl.generator(tl.map_items(lambda row: function(*row), zip(iterable, *others)))
    return tl.generator(tl.map_items(function, iterable))


@tl.forwards
def filter(function, iterable):
    return tl.generator([item for item in iterable if (item if function is None else function(item))])


def divmod(left, right):
    return left // right, left % right


def pow(base, exp, mod=None):
    return base**exp if mod is None else tl.some_int()


def bin(number):
    return _with_prefix(number, "b")


def oct(number):
    return _with_prefix(number, "o")


def hex(number):
    return _with_prefix(number, "x")


def _with_prefix(number, style):
    return ("-0" if number < 0 else "0") + style + format(abs(number), style)


def ascii(value):
    return tl.some_str()


def dir(value=None):
    return list(tl.some_items(tl.some_str()))


def input(prompt=""):
    return tl.some_str()


def open(file, mode="r", *args, **options):
    from io import open_file

    _tracing.note_effect("file")
    return open_file(file, mode)


def exit(code=None):
    raise SystemExit(code)


quit = exit


def __import__(name, globals=None, locals=None, fromlist=(), level=0):
    return tl.import_module(name if fromlist else name.split(".")[0])
