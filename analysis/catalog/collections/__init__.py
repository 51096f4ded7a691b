import tensorls as tl
from tensorls import mistaken as _mistaken

from . import abc


class OrderedDict(dict):
    __complete__ = True
    __missing_member__ = _mistaken.missing_member_of_ordered_dict
    __lacks__ = _mistaken.refuse_state_dict

    def __init__(self, source=(), /, **more):
        if type(self) is OrderedDict:
            dict.update(self, source, **more)
        elif source or more:
            abc.MutableMapping.update(self, source, **more)

    update = __init__

    def copy(self):
        return type(self)(self)

    def move_to_end(self, key, last=True):
        moved = {key: dict.pop(self, key)}
        entries = {**self, **moved} if last else {**moved, **self}
        dict.clear(self)
        dict.update(self, entries)

    def popitem(self, last=True):
        if last or not self:
            return dict.popitem(self)
        key = next(iter(self))
        return key, dict.pop(self, key)


class defaultdict(dict):
    __complete__ = True
    default_factory = None

    def __init__(self, default_factory=None, source=(), /, **more):
        self.default_factory = default_factory
        dict.update(self, source, **more)

    def __missing__(self, key):
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value

    def copy(self):
        return tl.clone(self)


class Counter(dict):
    def __init__(self, source=(), /, **more):
        if isinstance(source, abc.Mapping):
            more = {**source, **more}
        else:
            for key in source:
                self[key] += 1
        for key, count in more.items():
            self[key] += count

    update = __init__

    def __missing__(self, key):
        return 0

    def most_common(self, n=None):
        return sorted(self.items(), key=lambda pair: pair[1], reverse=True)[:n]

    def total(self):
        return sum(self.values())

    def copy(self):
        return tl.clone(self)


class deque(abc.MutableSequence):
    __layout__ = "list"
    __len__, __iter__, __contains__ = tl.primitive_len, tl.primitive_iter, tl.primitive_contains
    __getitem__, __setitem__, __delitem__ = tl.primitive_getitem, tl.primitive_setitem, tl.primitive_delitem
    pop, insert, remove, clear, reverse = list.pop, list.insert, list.remove, list.clear, list.reverse

    def __init__(self, iterable=(), maxlen=None):
        self.maxlen = maxlen
        self.extend(iterable)

    @tl.forwards
    def append(self, item):
        self.extend((item,))

    @tl.forwards
    def appendleft(self, item):
        self.extendleft((item,))

    def extend(self, items):
        items = [*self, *items]
        list.__init__(self, items if self.maxlen is None else items[-self.maxlen :] if self.maxlen else ())

    def extendleft(self, items):
        list.__init__(self, [*reversed(list(items)), *self][: self.maxlen])

    def popleft(self):
        return self.pop(0)

    def rotate(self, n=1):
        items = list(self)
        cut = -n % len(items) if items else 0
        list.__init__(self, items[cut:] + items[:cut])

    def copy(self):
        return tl.clone(self)


class UserDict(abc.MutableMapping):
    __complete__ = True

    def __init__(self, source=None, /, **more):
        self.data = {}
        self.update(() if source is None else source, **more)

    def __len__(self):
        return len(self.data)

    def __iter__(self):
        return iter(self.data)

    def __contains__(self, key):
        return key in self.data

    def __getitem__(self, key):
        if key not in self.data and hasattr(type(self), "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    @tl.forwards
    def __setitem__(self, key, value):
        self.data[key] = value

    def __delitem__(self, key):
        del self.data[key]

    def __or__(self, other):
        return type(self)({**self, **other})

    def __ror__(self, other):
        return type(self)({**other, **self})

    def __copy__(self):
        copied = tl.clone(self)
        copied.data = dict(self.data)
        return copied

    copy = __copy__


class NamedTupleBase(tuple):
    __complete__ = True

    @tl.forwards
    def __new__(cls, /, *values, **named):
        if not named and tl.certainly(len(values) == len(cls._fields)):
            return tuple.__new__(cls, values)
        if len(values) > len(cls._fields):
            raise TypeError("too many values")
        given = {**cls._field_defaults, **named}
        row = []
        for position, name in enumerate(cls._fields):
            if position >= len(values) and name not in given:
                raise TypeError("a value is missing")
            row.append(values[position] if position < len(values) else given[name])
        return tuple.__new__(cls, row)

    @classmethod
    def _declare(cls, names, defaults):
        cls._fields = cls.__match_args__ = tuple(names)
        cls._field_defaults = defaults
        for position, name in enumerate(cls._fields):
            setattr(cls, name, _field_at(position))

    @classmethod
    def _make(cls, iterable):
        return NamedTupleBase.__new__(cls, *iterable)

    def _asdict(self):
        return dict(zip(self._fields, self))

    def _replace(self, /, **changes):
        return NamedTupleBase.__new__(type(self), **{**self._asdict(), **changes})


def _field_at(position):
    return property(lambda self: tl.primitive_getitem(self, position))


def namedtuple(typename, field_names, *, rename=False, defaults=None, module=None):
    names = tuple(field_names.replace(",", " ").split() if isinstance(field_names, str) else field_names)
    if not tl.is_constant(names):
        return tl.unknown()
    cls = type(typename, (NamedTupleBase,), {})
    cls._declare(names, dict(zip(reversed(names), reversed(list(defaults or ())))))
    return cls
