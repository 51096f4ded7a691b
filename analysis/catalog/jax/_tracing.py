"""How values enter and leave a transformed function."""

import tensorls as tl
from tensorls.tracing import TRACE, Tracer, set_tracer

from ._core import JAX, is_array_like
from ._dtypes import ShapeDtypeStruct
from ._keys import NESTING, renewed_note
from ._trees import is_opaque, node_of, walk


class _Tracer(Tracer):
    def number_updated(self):
        """The object may be one that the function has made itself, or a module whose state is carried."""


class nested:
    """The time that is spent in a transformed function."""

    def __init__(self, traces=False, stages=False):
        self.traces, self.stages = traces or stages, stages and not JAX.jit_disabled

    def __enter__(self):
        self.before = TRACE.active, TRACE.staging, NESTING.level
        NESTING.level += 1
        if self.traces:
            TRACE.active = True
        if self.stages:
            TRACE.staging = True
            self.outer_tracer = set_tracer(_Tracer())

    def __exit__(self, *exception):
        TRACE.active, TRACE.staging, NESTING.level = self.before
        if self.stages:
            set_tracer(self.outer_tracer)
        return False


def _is_unregistered(leaf):
    """Only in the running script has every registration been seen."""
    cls = type(leaf)
    return tl.certainly(cls.__module__ == "__main__" and not hasattr(cls, "__pytree__")) and not tl.caller_invented()


def as_array(leaf):
    """The array that a leaf becomes at the border of a transformed function, or None if that is not known."""
    if tl.is_unknown(leaf):
        return None
    if is_array_like(leaf) or tl.is_tensor(leaf):
        return tl.operand(JAX, leaf)
    if isinstance(leaf, ShapeDtypeStruct):
        return JAX.described(leaf)
    if isinstance(leaf, str) or not is_opaque(leaf) and callable(leaf) or _is_unregistered(leaf) and not isinstance(leaf, (int, float)):
        tl.fail("invalid-argument", "{} is no array or pytree of arrays, so it cannot be traced; make it static", leaf)
    return None


def renewed(x, shape=None, traced=None):
    """A copy of which the values are forgotten."""
    return tl.like(x, shape=tl.shape(x) if shape is None else shape, note=renewed_note(x), contents=None,
                   traced=TRACE.staging if traced is None else traced)


def emitted(tree, dtype=None):
    """The tree with an array for each leaf, which is a tracer while staging."""

    def leaf_of(leaf):
        x = as_array(leaf)
        if x is None:
            return leaf if tl.is_unknown(leaf) else tl.unknown()
        return renewed(x if dtype is None else JAX.retyped(x, dtype))

    return walk(leaf_of, tree)


def reshaped(tree, shape_for, traced=None):
    """Gives each leaf the shape `shape_for(array)`."""

    def leaf_of(leaf):
        x = as_array(leaf)
        return tl.unknown() if x is None else renewed(x, shape_for(x), traced)

    return walk(leaf_of, tree)


@tl.forwards
def staged(function, *arguments):
    """Calls the function with tracers."""
    with nested(stages=True):
        return function(*emitted(arguments))


def require_same_types(expected, found, code, names):
    """Gives the better known of two trees that must agree. `names` says what they are."""

    def compare(left, right):
        if node_of(right) is not None and not is_opaque(left):
            tl.fail(code or "invalid-argument", "{} holds {} where {} holds {}", names[0], left, names[1], right)
        a, b = as_array(left), as_array(right)
        if a is None or b is None:
            return tl.unknown() if a is None and b is None else renewed(b if a is None else a)
        message = "{} is {}, but {} is {}"
        tl.require(tl.shape(a) == tl.shape(b), code or "shape-mismatch", message, names[0], a, names[1], b)
        if tl.certainly(tl.dtype(a) != tl.dtype(b)):
            tl.fail(code or "dtype-mismatch", message, names[0], tl.dtype(a), names[1], tl.dtype(b))
        return tl.like(renewed(a), weak=tl.certainly(tl.field(a, "weak")) and tl.certainly(tl.field(b, "weak")))

    return walk(compare, expected, (found,), code=code or "invalid-argument")
