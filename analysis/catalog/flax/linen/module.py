"""A module is a dataclass. `init` and `apply` work on a copy that is bound to a scope."""

import dataclasses
import functools

import _inert
import tensorls as tl
from jax._tracing import emitted, nested

from ._scope import Absent, Scope, Store, Variable, loose_scope


class _Context:
    module = None  # Whose compact method is running.
    active = False  # Whether `init` or `apply` is.


_CONTEXT = _Context()


class _inside:
    def __init__(self, module):
        self.module = module

    def __enter__(self):
        self.before = _CONTEXT.module, _CONTEXT.active
        _CONTEXT.module, _CONTEXT.active = self.module, True

    def __exit__(self, *exception):
        _CONTEXT.module, _CONTEXT.active = self.before
        return False


def compact(fun):
    @functools.wraps(fun)
    @tl.forwards
    def method(self, /, *arguments, **keywords):
        if not tl.certainly(isinstance(self, Module)):
            return fun(self, *arguments, **keywords)
        self._bound_scope()
        self._set_up()
        if _CONTEXT.module is not self:
            self._counts = {}
        with _inside(self):
            return fun(self, *arguments, **keywords)

    return method


nowrap = _inert.unchanged


def merge_param(name, a, b):
    if tl.certainly((a is None) == (b is None)):
        tl.fail("invalid-argument", "{} must be given either to the constructor or to the call, and only once", name)
    return b if a is None else a


def _adopted(value, scope, name):
    """Binds the modules in an attribute, under the names that Flax gives them."""
    if tl.is_unknown(value) or tl.is_tensor(value) or tl.is_constant(value):
        return value
    if isinstance(value, Module):
        return value if value.scope is not None else value._bound(scope.child(name if value.name is None else value.name))
    if type(value) is dict:
        return {key: _adopted(each, scope, f"{name}_{key}") for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)([_adopted(each, scope, f"{name}_{at}") for at, each in enumerate(value)])
    return value


def _constructor(plain):
    @tl.forwards
    def __init__(self, /, *arguments, name=None, parent=..., **keywords):
        self.name = name
        plain(self, *arguments, **keywords)
        if parent is ...:
            self._attach(_CONTEXT.module)
        elif parent is not None:
            self._attach(parent)

    __init__.__wrapped__ = plain
    return __init__


class Module:
    name = scope = None
    _is_set_up = False

    def __init_subclass__(cls, kw_only=False, **options):
        has_own = "__init__" in vars(cls)
        dataclasses.dataclass(cls, eq=False, kw_only=kw_only)
        if not has_own:
            cls.__init__ = _constructor(cls.__init__)

    def __post_init__(self):
        pass

    def setup(self):
        pass

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        if tl.certainly(self._is_set_up):
            return tl.unknown()
        self._set_up()
        return getattr(self, name)

    def _attach(self, parent):
        if parent is None:
            return
        if self.name is None:
            kind = type(self).__name__
            count = parent._counts.get(kind, 0)
            parent._counts[kind] = count + 1
            self.name = f"{kind}_{count}"
        self._enter(parent._bound_scope().child(self.name))

    def _enter(self, scope):
        self.scope, self._is_set_up = scope, False
        for name in type(self).__match_args__:
            value = tl.read_slot(self, name, None)
            if not tl.is_constant(value):
                tl.write_slot(self, name, _adopted(value, scope, name))

    def _bound(self, scope):
        copy = tl.clone(self)
        copy._enter(scope)
        return copy

    def _bound_scope(self):
        if self.scope is not None:
            return self.scope
        if tl.certainly(not _CONTEXT.active) and not tl.caller_invented() and not self._is_set_up:
            tl.fail("invalid-argument", "a linen module holds no parameters; call it through init or apply")
        return loose_scope()

    def _set_up(self):
        if self._is_set_up or type(self).setup is Module.setup:
            self._is_set_up = True
            return
        self._is_set_up = True
        with _inside(None):
            self.setup()
        for name, value in tl.slots(self) if self.scope is not None else ():
            if name != "scope" and not tl.is_constant(value):
                tl.write_slot(self, name, _adopted(value, self.scope, name))

    @tl.forwards
    def _run(self, store, method, arguments, keywords):
        bound = self._bound(Scope(store, ()))
        with _inside(None), nested():
            if method is None:
                return bound(*arguments, **keywords)
            if isinstance(method, str):
                return getattr(bound, method)(*arguments, **keywords)
            return getattr(method, "__func__", method)(bound, *arguments, **keywords)

    @tl.forwards
    def init_with_output(self, rngs, *args, method=None, mutable=True, capture_intermediates=False, **kwargs):
        store = Store({}, rngs, mutable, True)
        return self._run(store, method, args, kwargs), store.variables

    @tl.forwards
    def init(self, rngs, *args, method=None, mutable=True, capture_intermediates=False, **kwargs):
        return emitted(self.init_with_output(rngs, *args, method=method, mutable=mutable, **kwargs)[1])

    @tl.forwards
    def apply(self, variables, *args, rngs=None, method=None, mutable=False, capture_intermediates=False, **kwargs):
        if tl.is_tensor(variables):
            tl.fail("invalid-argument", "the first argument is the variables that init returned, not {}", variables)
        store = Store(variables, rngs, mutable, False)
        result = self._run(store, method, args, kwargs)
        if capture_intermediates is not False:
            return result, tl.unknown()
        return result if mutable is False else (result, store.changed())

    @tl.forwards
    def bind(self, variables, *args, rngs=None, mutable=False):
        return self._bound(Scope(Store(variables, rngs, mutable, False), ()))

    @tl.forwards
    def clone(self, *, parent=None, name=None, **updates):
        return dataclasses.replace(self, name=self.name if name is None else name, parent=parent, **updates)

    @tl.forwards
    def param(self, name, init_fn, *init_args, unbox=True, **init_kwargs):
        return self._bound_scope().param(name, init_fn(tl.unknown(), *init_args, **init_kwargs), init_fn)

    @tl.forwards
    def variable(self, col, name, init_fn=None, *init_args, unbox=True, **init_kwargs):
        scope = self._bound_scope()
        if init_fn is not None and tl.certainly(scope.store.initializing):
            scope.put(col, name, init_fn(*init_args, **init_kwargs))
        elif scope.path is not None:
            scope.require_collection(col)
        return Variable(scope, col, name, tl.unknown())

    def has_variable(self, col, name):
        return self._bound_scope().get(col, name) is not Absent

    def make_rng(self, name="params"):
        return self._bound_scope().make_rng(name)

    def is_initializing(self):
        return self._bound_scope().store.initializing

    def is_mutable_collection(self, col):
        return self._bound_scope().store.is_mutable(col)

    @tl.forwards
    def put_variable(self, col, name, value):
        self._bound_scope().put(col, name, value)

    @tl.forwards
    def sow(self, col, name, value, *arguments, **options):
        scope = self._bound_scope()
        if tl.possibly(scope.store.is_mutable(col)) and not (col == "intermediates" and scope.store.initializing):
            scope.put(col, name, tl.unknown())
        return tl.some_bool()

    @tl.forwards
    def perturb(self, name, value, collection="perturbations"):
        self.sow(collection, name, value)
        return value

    tabulate = _inert.some_str
