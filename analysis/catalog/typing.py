from abc import ABCMeta
from collections import Counter, NamedTupleBase, OrderedDict, namedtuple
from collections import defaultdict as DefaultDict
from collections import deque as Deque
from collections.abc import *
from collections.abc import Set as AbstractSet
from types import GenericAlias, NoneType, TypeForm, UnionType

import _inert
import tensorls as tl

TYPE_CHECKING = False

List = list
Dict = dict
Tuple = tuple
Set = set
FrozenSet = frozenset
Text = str
_GenericAlias = GenericAlias
overload = final = override = no_type_check = runtime_checkable = _inert.unchanged
dataclass_transform = _inert.decorator_factory


class _SpecialForm(TypeForm):
    __complete__ = True

    def __init__(self, name):
        self._name = self.__name__ = name

    def __getitem__(self, arguments):
        if self is Optional:
            return GenericAlias(Union, (arguments, NoneType))
        if self is Union and type(arguments) is tuple:
            return GenericAlias(Union, tuple([NoneType if member is None else member for member in arguments]))
        return GenericAlias(type if self is Type else self, arguments)


Annotated = _SpecialForm("Annotated")
ClassVar = _SpecialForm("ClassVar")
Concatenate = _SpecialForm("Concatenate")
Final = _SpecialForm("Final")
Literal = _SpecialForm("Literal")
LiteralString = _SpecialForm("LiteralString")
Never = _SpecialForm("Never")
NoReturn = _SpecialForm("NoReturn")
NotRequired = _SpecialForm("NotRequired")
Optional = _SpecialForm("Optional")
ReadOnly = _SpecialForm("ReadOnly")
Required = _SpecialForm("Required")
Self = _SpecialForm("Self")
Type = _SpecialForm("Type")
TypeAlias = _SpecialForm("TypeAlias")
TypeGuard = _SpecialForm("TypeGuard")
TypeIs = _SpecialForm("TypeIs")
Union = _SpecialForm("Union")
Unpack = _SpecialForm("Unpack")


class Any:
    __complete__ = True


class TypeVar(TypeForm):
    def __init__(self, name, *constraints, bound=None, **options):
        self.__name__ = name
        self.__constraints__ = constraints
        self.__bound__ = bound


class ParamSpec(TypeVar): ...


class TypeVarTuple(TypeVar): ...


class Generic:
    __complete__ = True

    def __class_getitem__(cls, arguments):
        return GenericAlias(cls, arguments)


class _ProtocolMeta(ABCMeta):
    __complete__ = True

    def __subclasscheck__(cls, other):
        return cls in other.__mro__ or (Protocol in cls.__bases__ and tl.some_bool())


class Protocol(Generic, metaclass=_ProtocolMeta):
    __complete__ = True


class NamedTuple(NamedTupleBase):
    __complete__ = True

    def __init_subclass__(cls, **options):
        if NamedTuple in cls.__bases__:
            own = vars(cls)
            names = tuple(cls.__annotations__)
            cls._declare(names, {name: own[name] for name in names if name in own})

    @tl.forwards
    def __new__(cls, /, *values, **named):
        if cls is not NamedTuple:
            return NamedTupleBase.__new__(cls, *values, **named)
        return namedtuple(values[0], list(named or dict(values[1])))


class TypedDict:
    def __new__(cls, /, *args, **entries):
        return type(args[0], (TypedDict,), {}) if cls is TypedDict else dict(*args, **entries)


def is_typeddict(cls):
    return isinstance(cls, type) and issubclass(cls, TypedDict)


def NewType(name, base):
    return lambda value: value


@tl.forwards
def cast(typ, val):
    return val


assert_type = _inert.unchanged
reveal_type = tl.reveal_type


def get_origin(annotation):
    if isinstance(annotation, GenericAlias):
        return annotation.__origin__
    return UnionType if isinstance(annotation, UnionType) else None


def get_args(annotation):
    return annotation.__args__ if isinstance(annotation, (GenericAlias, UnionType)) else ()


def get_type_hints(obj, globalns=None, localns=None, include_extras=False):
    hints = {}
    for owner in reversed(obj.__mro__) if isinstance(obj, type) else (obj,):
        for name, hint in getattr(owner, "__annotations__", {}).items():
            hints[name] = tl.unknown() if isinstance(hint, str) else NoneType if hint is None else hint
    return hints
