"""What the interpreter itself needs from the catalog. The natives are attributes of this package too."""

import tensorls as tl


class Fault(RuntimeError, ValueError, TypeError, IndexError, AssertionError):
    """What a framework raises. Its real class is not modelled, so any of these may catch it."""


def aliases(**names):
    def decorate(function):
        function.__aliases__ = names
        return function

    return decorate


class context_manager:
    """`with` runs its block at the generator's yield."""

    def __init__(self, generator):
        self.__generator__ = generator

    def __enter__(self):
        return next(self.__generator__)

    def __exit__(self, *exception):
        pass

    def __call__(self, function):
        return function


class Settings:
    """Stands for a configuration whose class is not known."""


def find_dialect(name, framework):
    """None if the dialect belongs to another framework."""
    from tensorls.dialects import DIALECTS

    return DIALECTS[name] if DIALECTS[name].framework() is framework else None


class _Missing:
    pass


class Namespace:
    """An object's `__dict__`: a live view of its slots."""

    def __init__(self, owner):
        self._owner = owner

    @tl.forwards
    def get(self, name, default=None):
        return tl.read_slot(self._owner, name, default)

    def __getitem__(self, name):
        value = self.get(name, _Missing)
        if value is _Missing:
            raise KeyError(name)
        return value

    @tl.forwards
    def __setitem__(self, name, value):
        tl.write_slot(self._owner, name, value)

    def __delitem__(self, name):
        tl.write_slot(self._owner, name)

    def __contains__(self, name):
        return self.get(name, _Missing) is not _Missing

    def __iter__(self):
        return iter(self.keys())

    def __len__(self):
        return len(tl.slots(self._owner))

    def __stands_for__(self, cls):
        return cls is dict

    def __eq__(self, other):
        return tl.some_bool()

    def __or__(self, other):
        return self.copy() | other

    def keys(self):
        return self.copy().keys()

    def values(self):
        return self.copy().values()

    def items(self):
        return tl.slots(self._owner)

    def copy(self):
        return dict(tl.slots(self._owner))

    def __deepcopy__(self, memo):
        from copy import deepcopy

        return deepcopy(self.copy(), memo)

    def update(self, other=(), **more):
        for name, value in dict(other, **more).items():
            self[name] = value

    def setdefault(self, name, default=None):
        if name not in self:
            self[name] = default
        return self[name]

    def pop(self, name, *default):
        value = self.get(name, *default) if default else self[name]
        del self[name]
        return value
