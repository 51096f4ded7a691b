"""Modules that hold other modules or parameters."""

import tensorls as tl
from tensorls.layers.containers import EntryMapping, EntrySequence
from torch import Tensor

from ..parameter import Parameter
from .module import Module, require_module


class _Container(Module):
    _entry_type = Module

    @tl.forwards
    def _admit(self, entry):
        require_module(entry)
        return entry


class _Sequence(EntrySequence, _Container):
    pass


class _Mapping(EntryMapping, _Container):
    pass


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
