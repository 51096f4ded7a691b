from types import FunctionType

import _inert
import tensorls as tl

unique = _inert.unchanged


class auto: ...


def _is_member(name, value):
    if name.startswith("_") and (name.endswith("_") or "__" in name):
        return False
    return not tl.certainly(isinstance(value, (FunctionType, property, classmethod, staticmethod)))


def _automatic_value(cls, name, earlier):
    if hasattr(cls, "_generate_next_value_"):
        return cls._generate_next_value_(name, 1, len(earlier), earlier)
    return earlier[-1] + 1 if earlier else 1


def _new_member(cls, name, value):
    arguments = value if type(value) is tuple else (value,)
    if cls.__new__ is object.__new__:
        member = object.__new__(cls)
    else:
        member = cls.__new__(cls, value) if issubclass(cls, tuple) else cls.__new__(cls, *arguments)
    own = vars(member)
    own["name"] = own["_name_"] = name
    own["value"] = own.setdefault("_value_", value)
    cls.__init__(member, *arguments)
    return member


class EnumType(type):
    __complete__ = True

    def __init__(cls, *args, **options):
        declared = tl.slots(cls)
        cls.__members__ = cls._member_map_ = {}
        cls._members = []
        values = []
        for name, value in declared:
            if not _is_member(name, value):
                continue
            if tl.certainly(isinstance(value, auto)):
                value = _automatic_value(cls, name, values)
            aliased = [earlier for earlier, other in zip(cls._members, values) if tl.certainly(other is value)]
            if aliased:
                member = aliased[0]
            else:
                member = _new_member(cls, name, value)
                values.append(value)
                cls._members.append(member)
            cls.__members__[name] = member
            setattr(cls, name, member)
        if cls.__str__ is str.__str__:
            cls.__str__ = _qualified_name

    def __call__(cls, value, names=None, **options):
        if names is not None:
            return _enum_from_names(cls, value, names)
        if tl.is_unknown(value):
            return tl.either(*cls._members) if len(cls._members) <= 4 else tl.unknown()
        for member in cls._members:
            if member is value or member._value_ == value:
                return member
        member = cls._missing_(value)
        if member is None:
            raise ValueError("no member has this value")
        return member

    def __getitem__(cls, name):
        return cls.__members__[name]

    def __iter__(cls):
        return iter(cls._members)

    def __len__(cls):
        return len(cls._members)

    def __bool__(cls):
        return True

    def __contains__(cls, value):
        return isinstance(value, cls) or value in cls._value2member_map_

    @property
    def _value2member_map_(cls):
        return {member._value_: member for member in cls._members}

    @property
    def _member_names_(cls):
        return [member._name_ for member in cls._members]


EnumMeta = EnumType


def _enum_from_names(base, name, names):
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    if not isinstance(names, dict):
        names = dict([(entry, auto()) if isinstance(entry, str) else entry for entry in names])
    return type(base)(name, (base,), names)


def _qualified_name(self):
    return type(self).__name__ + "." + self._name_


def _text_of_value(self):
    return str(self._value_)


class Enum(metaclass=EnumType):
    __complete__ = True
    __str__ = _qualified_name
    __repr__ = _inert.some_str

    def __deepcopy__(self, memo=None):
        return self

    __copy__ = __deepcopy__

    @classmethod
    def _missing_(cls, value):
        return None


class IntEnum(int, Enum):
    __complete__ = True
    __str__ = _text_of_value


class StrEnum(str, Enum):
    __complete__ = True
    __str__ = _text_of_value

    @staticmethod
    def _generate_next_value_(name, start, count, earlier):
        return name.lower()


class Flag(Enum):
    __or__ = __and__ = __xor__ = __invert__ = _inert.unknown
    _missing_ = classmethod(_inert.unknown)

    @staticmethod
    def _generate_next_value_(name, start, count, earlier):
        return 1 << max(earlier, default=0).bit_length()

    def __bool__(self):
        return self._value_ != 0

    def __contains__(self, other):
        return self._value_ & other._value_ == other._value_


class IntFlag(int, Flag):
    __str__ = _text_of_value
