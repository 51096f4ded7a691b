"""Modules, variables and random streams. They are mutable, and nnx's transformations keep their identity."""

import _inert
import jax
import tensorls as tl
from jax._core import JAX
from jax._trees import attribute_node


def _kept(value):
    """State leaves a trace by a legal route, so it is never a leaked tracer."""
    return tl.like(value, traced=False, contents=None) if tl.is_tensor(value) else value


def _forwarded(name):
    def method(self, *arguments):
        return getattr(JAX.operand(self.value), name)(*arguments)

    return method


def _in_place(self, other):
    return self


class Variable:
    __pytree__ = (lambda tree: attribute_node(tree, ("value",)),)

    @tl.forwards
    def __init__(self, value, **metadata):
        self.value = value

    def __class_getitem__(cls, parameters):
        return cls

    @tl.forwards
    def __setattr__(self, name, value):
        tl.write_slot(self, name, _kept(value))

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.value, name, tl.unknown())

    def __jax_array__(self):
        return self.value

    def __getitem__(self, key):
        return self.value if key is ... else self.value[key]

    def __setitem__(self, key, value):
        if key is ... and not tl.certainly(tl.shape(value) == tl.shape(self.value) and tl.dtype(value) == tl.dtype(self.value)):
            self.value = tl.join(self.value, value) if tl.is_tensor(value) else tl.unknown()
        else:
            self.value = self.value

    def get_value(self):
        return self.value

    def set_value(self, value):
        self.value = value

    __add__, __radd__, __sub__, __rsub__ = _forwarded("__add__"), _forwarded("__radd__"), _forwarded("__sub__"), _forwarded("__rsub__")
    __mul__, __rmul__, __pow__, __neg__ = _forwarded("__mul__"), _forwarded("__rmul__"), _forwarded("__pow__"), _forwarded("__neg__")
    __truediv__, __rtruediv__ = _forwarded("__truediv__"), _forwarded("__rtruediv__")
    __matmul__, __rmatmul__, __len__ = _forwarded("__matmul__"), _forwarded("__rmatmul__"), _forwarded("__len__")
    __iadd__ = __isub__ = __imul__ = __itruediv__ = _in_place


class Param(Variable): ...
class BatchStat(Variable): ...
class Cache(Variable): ...
class Intermediate(Variable): ...


def _is_data(value):
    if tl.is_unknown(value) or tl.is_tensor(value) or isinstance(value, (Variable, Module)):
        return True
    items = tuple(value.values()) if isinstance(value, dict) else value
    return isinstance(items, (list, tuple)) and any(tl.map_items(_is_data, items))


def _open(tree):
    return attribute_node(tree, tuple([name for name, value in tl.slots(tree) if tl.possibly(_is_data(value))]))


class Module:
    __pytree__ = (_open,)

    def __init_subclass__(cls, **options):
        pass

    @tl.forwards
    def __setattr__(self, name, value):
        object.__setattr__(self, name, _kept(value))

    # The layers' shapes are the same in every mode.
    train = eval = set_attributes = sow = _inert.nothing


class RngStream:
    def __call__(self):
        return jax.random.key(0)

    def __getattr__(self, name):
        sampler = getattr(jax.random, name)
        return lambda *arguments, **keywords: sampler(self(), *arguments, **keywords)


class Rngs:
    __pytree__ = (lambda tree: attribute_node(tree, ()),)
    _SAMPLERS = ("normal", "uniform", "bernoulli", "randint", "categorical", "truncated_normal", "permutation", "choice")
    _STREAMS = ("params", "dropout", "default")

    @tl.forwards
    def __init__(self, default=None, **rngs):
        self._names = tuple(rngs)

    def __call__(self):
        return RngStream()()

    def __getitem__(self, name):
        return RngStream()

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        if name in self._STREAMS or name in self._names:
            return RngStream()
        return getattr(RngStream(), name) if name in self._SAMPLERS else tl.unknown()


class Optimizer:
    __pytree__ = Rngs.__pytree__

    @tl.forwards
    def __init__(self, model, tx, *arguments, **options):
        self.model, self.tx = model, tx

    update = _inert.nothing


class GraphDef:
    __pytree__ = Rngs.__pytree__

    def __init__(self, node):
        self._node = node

    def __class_getitem__(cls, parameters):
        return cls


def split(node, *filters, **options):
    return (GraphDef(node), *tl.map_items(lambda each: tl.unknown(), filters or (None,)))


def merge(graphdef, *states, **options):
    """The state is taken to have the shapes that it had when the module was split."""
    return tl.assumed(tl.clone(graphdef._node)) if tl.certainly(isinstance(graphdef, GraphDef)) else tl.unknown()
