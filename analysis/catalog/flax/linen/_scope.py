"""The variables of one call of `init` or `apply`, and a module's place among them."""

import tensorls as tl
from jax._tracing import emitted

from ..core.frozen_dict import unfreeze


class Absent:
    pass


class Boxing:
    """An initializer whose array is stored inside an object that holds its partitioning."""

    @tl.forwards
    def __init__(self, fn, *arguments, **options):
        self.fn = fn

    @tl.forwards
    def __call__(self, *arguments, **keywords):
        return self.fn(*arguments, **keywords)


class Store:
    """`variables` is a dict of collections. `streams` holds the names of the random keys."""

    def __init__(self, variables, rngs, mutable, initializing):
        self.variables, self.mutable, self.initializing = unfreeze(variables), mutable, initializing
        self.streams = () if rngs is None else ("params",) if tl.is_tensor(rngs) else tuple(rngs)
        self.key = rngs if tl.is_tensor(rngs) else tl.unknown()

    def is_mutable(self, collection):
        mutable = self.mutable
        if tl.is_unknown(mutable) or not isinstance(mutable, (bool, str, list, tuple, set)):
            return tl.some_bool()
        return mutable if isinstance(mutable, bool) else collection == mutable if isinstance(mutable, str) else collection in mutable

    def changed(self):
        return {name: each for name, each in self.variables.items() if self.is_mutable(name)}


class Scope:
    """With no path it is loose: a transformation or a loop hides where its variables are, and of which shape."""

    def __init__(self, store, path):
        self.store, self.path = store, path

    def child(self, name):
        return Scope(self.store, self.path + (name,) if self.path is not None and tl.is_constant(name) else None)

    def _folder(self, collection, create):
        folder = self.store.variables
        for name in (collection, *self.path):
            if tl.is_unknown(folder) or not isinstance(folder, dict):
                return tl.unknown()
            if not create and name not in folder:
                return {}
            folder = folder.setdefault(name, {})
        return folder

    def get(self, collection, name):
        if self.path is None or not tl.is_constant((collection, name)):
            return tl.unknown()
        return self._folder(collection, False).get(name, Absent)

    @tl.forwards
    def put(self, collection, name, value):
        if self.path is not None and tl.is_constant((collection, name)):
            self._folder(collection, True)[name] = value
        elif tl.certainly(self.store.is_mutable(collection)):
            self.store.variables[collection] = tl.unknown()

    def require_collection(self, collection):
        variables = self.store.variables
        # Other collections are often used under a flag of which the value is not known.
        if collection not in ("params", "batch_stats") or tl.caller_invented():
            return
        if tl.certainly(collection not in variables) and tl.certainly(not self.store.is_mutable(collection)):
            tl.fail("invalid-argument", "the variables given to apply have no collection {}", collection)

    @tl.forwards
    def param(self, name, made, initializer):
        """`made` is what the initializer gives. Flax holds a stored value to its shape."""
        stored = self.get("params", name)
        if tl.is_tensor(stored):
            if tl.is_tensor(made):
                tl.require(tl.shape(stored) == tl.shape(made), "shape-mismatch",
                           "the parameter {} was initialised as {}, but this input needs {}", name, stored, made)
            return stored
        if tl.certainly(self.store.initializing):
            self.put("params", name, made if tl.certainly(not isinstance(initializer, Boxing)) else tl.unknown())
            return made
        if self.path is not None:
            self.require_collection("params")
        return tl.like(made, dtype=tl.assumed(tl.dtype(made))) if tl.is_tensor(made) else made

    def make_rng(self, name):
        streams = self.store.streams
        if tl.certainly(name not in streams and "params" not in streams) and not tl.caller_invented():
            tl.fail("invalid-argument", "needs a random key for {}; pass it to apply in rngs", name)
        return emitted(self.store.key)


class Variable:
    def __init__(self, scope, collection, name, first):
        self.scope, self.collection, self.name, self._value = scope, collection, name, first

    def is_mutable(self):
        return self.scope.store.is_mutable(self.collection)

    @property
    def value(self):
        stored = self.scope.get(self.collection, self.name)
        return self._value if tl.certainly(stored is Absent) else stored

    @value.setter
    def value(self, value):
        if tl.certainly(self.collection == "batch_stats" and not self.is_mutable()) and not tl.caller_invented():
            tl.fail("invalid-argument", "the collection {} is written here; list it in mutable when calling apply", self.collection)
        self.scope.put(self.collection, self.name, value)


def loose_scope():
    """For a module that the analysis reaches without `init` or `apply`."""
    return Scope(Store(tl.unknown(), tl.unknown(), tl.unknown(), tl.some_bool()), None)
