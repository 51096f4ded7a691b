"""Modules that hold other modules or parameters. They keep a list or a dict, so that their length may be unknown."""

import tensorls as tl
from torch import Tensor

from ..parameter import Parameter
from .module import Module, require_module


class _Container(Module):
    """Its entries are its members. A named entry is also an attribute."""

    _entry_type = Module

    @tl.forwards
    def __setattr__(self, name, value):
        if not tl.is_unknown(value) and isinstance(value, self._entry_type):
            self.add_module(name, value)
        else:
            tl.object_setattr(self, name, value)

    def _members(self):
        others = [pair for pair in tl.slots(self) if tl.certainly(not isinstance(pair[1], self._entry_type))]
        return self._named_entries() + others

    def __missing_member__(self, name):
        for key, entry in self._named_entries():
            if tl.possibly(key == name):
                return entry if tl.is_constant(key) else tl.unknown()
        return Module.__missing_member__(self, name)

    @tl.forwards
    def _admit(self, entry):
        require_module(entry)
        return entry

    @tl.forwards
    def _mirror(self, name, entry):
        if tl.is_constant(name):
            tl.object_setattr(self, name, entry)


class _Sequence(_Container):
    # The names of the leading entries. The others are named after their position.
    _names = ()

    def _start(self, entries):
        tl.object_setattr(self, "_entries", list(tl.map_items(self._admit, entries)))

    def _named_entries(self):
        names = self._names
        if not tl.is_exact(self._entries) or not tl.is_exact(names):
            return [(tl.some_str(), entry) for entry in self._entries]
        return [(names[i] if i < len(names) else str(i), entry) for i, entry in enumerate(self._entries)]

    @tl.forwards
    def add_module(self, name, module):
        entry = self._admit(module)
        names = self._names
        if len(names) != len(self._entries):
            names = tuple(key for key, _ in self._named_entries())
        # A name that is computed in a loop is taken to be new.
        if tl.certainly(name in names):
            self._entries[names.index(name)] = entry
        else:
            self._entries.append(entry)
            tl.object_setattr(self, "_names", names + (name,))
        self._mirror(name, entry)

    def __delattr__(self, name):
        if name in self._names:
            del self[self._names.index(name)]
        else:
            tl.object_delattr(self, name)

    def __len__(self):
        return len(self._entries)

    def __iter__(self):
        return tl.generator(self._entries)

    def __getitem__(self, index):
        if isinstance(index, slice):
            return self._slice(index)
        return self._entries[self._position(index)]

    def _position(self, index):
        if isinstance(index, Tensor):
            return int(index)
        if tl.is_constant(index):
            count = len(self._entries)
            tl.require(isinstance(index, int), "invalid-argument", "the index must be an int, not {}", index)
            if tl.is_constant(count):
                tl.require(
                    -count <= index < count,
                    "index-out-of-range",
                    "index {} is outside {} entries",
                    index,
                    count,
                )
        return index

    def _slice(self, index):
        return self.__class__(self._entries[index])

    @tl.forwards
    def __setitem__(self, index, entry):
        index = self._position(index)
        self._entries[index] = self._admit(entry)
        if self._names and index % len(self._entries) < len(self._names):
            self._mirror(self._names[index % len(self._entries)], entry)

    def __delitem__(self, index):
        del self._entries[index]
        self._renumber()

    def _renumber(self):
        for name in self._names:
            if tl.is_constant(name):
                tl.object_delattr(self, name)
        tl.object_setattr(self, "_names", ())

    @tl.forwards
    def append(self, module):
        self._entries.append(self._admit(module))
        return self

    def extend(self, modules):
        self._entries.extend(tl.map_items(self._admit, modules))
        return self

    __iadd__ = extend

    @tl.forwards
    def insert(self, index, module):
        self._entries.insert(index, self._admit(module))
        self._renumber()
        return self

    def pop(self, key):
        entry = self[key]
        del self[key]
        return entry


class Sequential(_Sequence):
    @tl.forwards
    def __init__(self, *args):
        if tl.certainly(len(args) == 1) and tl.is_unknown(args[0]):
            self._start(args + tl.some_items(args[0]))
        elif tl.certainly(len(args) == 1) and isinstance(args[0], dict):
            self._start(())
            for name, module in args[0].items():
                self.add_module(name, module)
        else:
            self._start(args)

    def _slice(self, index):
        if self._names and tl.is_constant(self._names):
            return self.__class__(dict(self._named_entries()[index]))
        return self.__class__(*self._entries[index])

    def __add__(self, other):
        return Sequential(*self, *other)

    def __mul__(self, count):
        return Sequential(*(self._entries * count))

    __rmul__ = __mul__

    def extend(self, sequential):
        return _Sequence.extend(self, sequential)

    @tl.forwards
    def forward(self, input):
        for layer in self._entries:
            input = layer(input)
        return input


class ModuleList(_Sequence):
    def __init__(self, modules=None):
        self._start(() if modules is None else modules)

    def __add__(self, other):
        return ModuleList([*self, *other])

    @tl.forwards
    def forward(self, *args, **kwargs):
        tl.fail("member-misuse", "a ModuleList cannot be called: loop over it, or use nn.Sequential")


class _Mapping(_Container):
    def _start(self, entries):
        tl.object_setattr(self, "_entries", {})
        if entries is not None:
            self.update(entries)

    def _named_entries(self):
        return list(self._entries.items())

    @tl.forwards
    def add_module(self, name, module):
        if tl.is_constant(name):
            tl.require(isinstance(name, str), "invalid-argument", "the key must be a str, not {}", name)
        self._entries[name] = entry = self._admit(module)
        self._mirror(name, entry)

    __setitem__ = add_module

    def __getitem__(self, key):
        return self._entries[key]

    def __delitem__(self, key):
        del self._entries[key]
        if tl.is_constant(key):
            tl.object_delattr(self, key)

    def __delattr__(self, name):
        if name in self._entries:
            del self[name]
        else:
            tl.object_delattr(self, name)

    def __len__(self):
        return len(self._entries)

    def __iter__(self):
        return iter(self._entries)

    def __contains__(self, key):
        return key in self._entries

    def keys(self):
        return self._entries.keys()

    def values(self):
        return self._entries.values()

    def items(self):
        return self._entries.items()

    def pop(self, key):
        entry = self[key]
        del self[key]
        return entry

    def clear(self):
        for key in list(self._entries):
            del self[key]

    def update(self, modules):
        for name, entry in modules.items() if isinstance(modules, (dict, _Mapping)) else modules:
            self.add_module(name, entry)


class ModuleDict(_Mapping):
    def __init__(self, modules=None):
        self._start(modules)

    @tl.forwards
    def forward(self, *args, **kwargs):
        tl.fail("member-misuse", "a ModuleDict cannot be called: call one of its entries")


def _as_parameter(self, entry):
    return Parameter(entry) if isinstance(entry, Tensor) and not isinstance(entry, Parameter) else entry


class ParameterList(_Sequence):
    _entry_type = Parameter
    _admit = _as_parameter

    def __init__(self, values=None):
        self._start(() if values is None else values)

    @tl.forwards
    def append(self, value):
        return _Sequence.append(self, value)

    def extend(self, values):
        return _Sequence.extend(self, values)


class ParameterDict(_Mapping):
    _entry_type = Parameter
    _admit = _as_parameter

    def __init__(self, parameters=None):
        self._start(parameters)

    def update(self, parameters):
        # Parameters from a plain dict are sorted by name.
        if type(parameters) is dict and tl.is_constant(tuple(parameters)):
            parameters = [(name, parameters[name]) for name in sorted(parameters)]
        _Mapping.update(self, parameters)

    def get(self, key, default=None):
        return self._entries.get(key, default)

    def setdefault(self, key, default=None):
        if key not in self:
            self[key] = default
        return self[key]

    def popitem(self):
        key = list(self._entries)[-1]
        return key, self.pop(key)

    def copy(self):
        return ParameterDict(self._named_entries())

    def fromkeys(self, keys, default=None):
        return ParameterDict([(key, default) for key in keys])
