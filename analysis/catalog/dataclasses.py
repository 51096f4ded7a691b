from copy import deepcopy
from inspect import Parameter, Signature
from types import GenericAlias
from typing import ClassVar

import tensorls as tl


class _MISSING_TYPE:
    __complete__ = True


MISSING = _MISSING_TYPE()
KW_ONLY = _MISSING_TYPE()


class FrozenInstanceError(AttributeError): ...


class InitVar:
    def __class_getitem__(cls, argument):
        return cls


class Field:
    __complete__ = True
    name = type = hash = None
    default = default_factory = kw_only = MISSING
    init = repr = compare = True
    metadata = {}


@tl.forwards
def field(*, default=MISSING, default_factory=MISSING, metadata=None, **options):
    made = Field()
    made.default = default
    made.default_factory = default_factory
    if metadata is not None:
        made.metadata = metadata
    for name, option in options.items():
        setattr(made, name, option)
    return made


def _marker(annotation):
    """KW_ONLY, ClassVar or InitVar, if it is one of them."""
    if tl.is_unknown(annotation):
        return None
    if type(annotation) is str:
        name = annotation.split("[")[0].split(".")[-1]
        markers = {"KW_ONLY": KW_ONLY, "ClassVar": ClassVar, "InitVar": InitVar}
        return markers.get(name) if tl.is_constant(name) else None
    return annotation.__origin__ if type(annotation) is GenericAlias else annotation


def _declared_field(cls, name, annotation, kw_only):
    made = getattr(cls, name, MISSING)
    if not tl.certainly(isinstance(made, Field)):
        default, made = made, Field()
        made.default = default
    elif made.default is MISSING:
        delattr(cls, name)
    else:
        setattr(cls, name, made.default)
    made.name = name
    made.type = annotation
    if made.kw_only is MISSING:
        made.kw_only = kw_only
    return made


def _collect_fields(cls, kw_only):
    declared = {}
    for base in reversed(cls.__mro__[1:-1]):
        declared.update(vars(base).get("__dataclass_fields__", ()))
    for name, annotation in cls.__annotations__.items():
        marker = _marker(annotation)
        if marker is KW_ONLY:
            kw_only = True
        elif marker is ClassVar:
            declared.pop(name, None)
        else:
            declared[name] = member = _declared_field(cls, name, annotation, kw_only)
            member.is_stored = marker is not InitVar
    return declared


def _initializer(declared, positional, assign):
    @tl.forwards
    def __init__(self, /, *values, **given):
        if len(values) > len(positional):
            raise TypeError("too many arguments")
        if values:
            for position, name in enumerate(positional):
                if position < len(values):
                    given[name] = values[position]
        passed_on = []
        left = () if tl.store_fields(self, declared, given, MISSING, assign) else declared
        for member in left:
            value = given.pop(member.name, member.default)
            if tl.certainly(value is MISSING):
                if member.default_factory is not MISSING:
                    value = member.default_factory()
                elif member.init:
                    raise TypeError("an argument is missing")
                else:
                    continue
            elif not tl.is_unknown(value) and value is MISSING:
                value = tl.unknown()
            if member.is_stored:
                assign(self, member.name, value)
            else:
                passed_on.append(value)
        if tl.certainly(len(given) > 0):
            raise TypeError("an argument is not expected")
        if hasattr(type(self), "__post_init__"):
            self.__post_init__(*passed_on)

    __init__.dataclass_fields = declared
    return __init__


def signature_of_fields(declared):
    """That of a generated `__init__`."""
    parameters = [Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)]
    for member in sorted(declared, key=lambda member: bool(member.kw_only)):
        kind = Parameter.KEYWORD_ONLY if member.kw_only else Parameter.POSITIONAL_OR_KEYWORD
        default = member.default if member.default_factory is MISSING else tl.unknown()
        if member.init:
            default = Parameter.empty if tl.certainly(default is MISSING) else default
            parameters.append(Parameter(member.name, kind, default=default, annotation=member.type))
    return Signature(parameters)


def _compared(instance):
    return [getattr(instance, member.name) for member in fields(instance) if member.compare]


def _equals(self, other):
    return _compared(self) == _compared(other) if type(self) is type(other) else NotImplemented


def _is_less(self, other):
    return _compared(self) < _compared(other)


def _is_at_most(self, other):
    return _compared(self) <= _compared(other)


def dataclass(cls=None, /, *, init=True, eq=True, order=False, frozen=False, kw_only=False, **options):
    if cls is None:
        return lambda cls: dataclass(cls, init=init, eq=eq, order=order, frozen=frozen, kw_only=kw_only)
    if tl.is_unknown(cls):
        return cls
    cls.__dataclass_fields__ = _collect_fields(cls, kw_only)
    declared = tuple(cls.__dataclass_fields__.values())
    cls.__match_args__ = positional = tuple([member.name for member in declared if member.init and not member.kw_only])
    if init and "__init__" not in vars(cls):
        cls.__init__ = _initializer(declared, positional, object.__setattr__ if frozen else setattr)
    if eq and "__eq__" not in vars(cls):
        cls.__eq__ = _equals
    if order:
        cls.__lt__, cls.__le__ = _is_less, _is_at_most
    return cls


def is_dataclass(obj):
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance):
    return tuple([member for member in class_or_instance.__dataclass_fields__.values() if member.is_stored])


def replace(obj, /, **changes):
    if tl.is_unknown(obj):
        return tl.unknown()
    kept = {member.name: getattr(obj, member.name) for member in fields(obj) if member.init}
    return type(obj)(**{**kept, **changes})


def _exported(value, factory):
    if tl.is_unknown(value) or tl.is_constant(value):
        return value
    if hasattr(type(value), "__dataclass_fields__"):
        return factory([(member.name, _exported(getattr(value, member.name), factory)) for member in fields(value)])
    if type(value) in (list, tuple):
        return type(value)([_exported(item, factory) for item in value])
    if type(value) is dict:
        return {key: _exported(item, factory) for key, item in value.items()}
    return deepcopy(value)


def asdict(obj, *, dict_factory=dict):
    return _exported(obj, dict_factory)


def astuple(obj, *, tuple_factory=tuple):
    return _exported(obj, lambda pairs: tuple_factory([value for _, value in pairs]))
