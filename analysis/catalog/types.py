from builtins import NoneType
from builtins import ellipsis as EllipsisType
from builtins import function as FunctionType
from builtins import generator as GeneratorType
from builtins import method as MethodType
from builtins import module as ModuleType

LambdaType = FunctionType


def _members(side):
    return (NoneType,) if side is None else side.__args__ if type(side) is UnionType else (side,)


def union_of(left, right):
    return UnionType(_members(left) + _members(right))


class TypeForm:
    """What an annotation gives that is no class."""

    __complete__ = True
    __or__ = union_of

    def __ror__(self, other):
        return union_of(other, self)


class UnionType(TypeForm):
    __complete__ = True

    def __init__(self, members):
        self.__args__ = members

    def __instancecheck__(self, instance):
        return isinstance(instance, self.__args__)

    def __subclasscheck__(self, cls):
        return issubclass(cls, self.__args__)

    def __getitem__(self, arguments):
        return self


class GenericAlias(TypeForm):
    __complete__ = True

    def __init__(self, origin, arguments):
        self.__origin__ = origin
        self.__args__ = arguments if type(arguments) is tuple else (arguments,)

    def __call__(self, /, *args, **kwargs):
        return self.__origin__(*args, **kwargs)

    def __getitem__(self, arguments):
        return GenericAlias(self.__origin__, arguments)

    def __getattr__(self, name):
        return getattr(self.__origin__, name)

    def __mro_entries__(self, bases):
        return (self.__origin__,)

    def __instancecheck__(self, instance):
        return isinstance(instance, self.__args__ if self.__origin__ is Union else self.__origin__)

    def __subclasscheck__(self, cls):
        return issubclass(cls, self.__origin__)


class SimpleNamespace:
    __complete__ = True

    def __init__(self, mapping=(), /, **members):
        vars(self).update(mapping, **members)

    def __eq__(self, other):
        return dict(vars(self)) == dict(vars(other)) if isinstance(other, SimpleNamespace) else NotImplemented


class MappingProxyType:
    def __new__(cls, mapping):
        return mapping


class BuiltinFunctionType: ...


BuiltinMethodType = BuiltinFunctionType

from typing import Union
