from abc import StructuralMeta
from types import GenericAlias

import tensorls as tl
from _builtin_containers import dict_items, dict_keys, dict_values

_MISSING = object()


class _Abstract(metaclass=StructuralMeta):
    __complete__ = True

    def __class_getitem__(cls, arguments):
        return GenericAlias(cls, arguments)


class Hashable(_Abstract):
    __complete__ = True
    _required_members = ("__hash__",)


class Callable(_Abstract):
    __complete__ = True
    _required_members = ("__call__",)


class Sized(_Abstract):
    __complete__ = True
    _required_members = ("__len__",)


class Container(_Abstract):
    __complete__ = True
    _required_members = ("__contains__",)


class Iterable(_Abstract):
    __complete__ = True
    _required_members = ("__iter__",)


class Iterator(Iterable):
    __complete__ = True
    _required_members = ("__iter__", "__next__")

    def __iter__(self):
        return self


class Generator(Iterator):
    _required_members = ("__iter__", "__next__", "send")


class Collection(Sized, Iterable, Container):
    __complete__ = True
    _required_members = ("__len__", "__iter__", "__contains__")


class Sequence(Collection):
    __complete__ = True
    _virtual_subclasses = (tuple, list, str, range, bytes)

    def __iter__(self):
        return iter([self[index] for index in range(len(self))])

    def __contains__(self, item):
        return item in tuple(self)

    def index(self, item):
        return tuple(self).index(item)

    def count(self, item):
        return tuple(self).count(item)


class MutableSequence(Sequence):
    _virtual_subclasses = (list,)

    @tl.forwards
    def append(self, item):
        self.insert(len(self), item)

    def extend(self, items):
        for item in items:
            self.append(item)


class Set(Collection):
    _virtual_subclasses = (set, frozenset, dict_keys, dict_items)


class MutableSet(Set):
    _virtual_subclasses = (set,)


class _View(Collection):
    def __init__(self, mapping):
        self._mapping = mapping

    def __len__(self):
        return len(self._mapping)

    def __contains__(self, item):
        return item in tuple(self)


class KeysView(_View):
    _virtual_subclasses = (dict_keys,)

    def __iter__(self):
        return iter(self._mapping)


class ValuesView(_View):
    _virtual_subclasses = (dict_values,)

    def __iter__(self):
        return iter([self._mapping[key] for key in self._mapping])


class ItemsView(_View):
    _virtual_subclasses = (dict_items,)

    def __iter__(self):
        return iter([(key, self._mapping[key]) for key in self._mapping])


class Mapping(Collection):
    __complete__ = True
    _virtual_subclasses = (dict,)

    @tl.forwards
    def get(self, key, default=None):
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key):
        return Mapping.get(self, key, _MISSING) is not _MISSING

    def keys(self):
        return KeysView(self)

    def values(self):
        return ValuesView(self)

    def items(self):
        return ItemsView(self)

    def __eq__(self, other):
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    __complete__ = True
    _virtual_subclasses = (dict,)

    @tl.forwards
    def pop(self, key, default=_MISSING):
        if default is not _MISSING and key not in self:
            return default
        value = self[key]
        del self[key]
        return value

    def popitem(self):
        key = next(iter(self))
        return key, self.pop(key)

    def clear(self):
        for key in list(self):
            del self[key]

    def update(self, source=(), /, **more):
        for key, value in dict(source, **more).items():
            self[key] = value

    @tl.forwards
    def setdefault(self, key, default=None):
        if key not in self:
            self[key] = default
        return self[key]
