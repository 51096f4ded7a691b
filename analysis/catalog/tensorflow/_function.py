"""tf.function: the body runs on symbolic tensors, and the caller gets eager ones."""

import _inert
import tensorls as tl
from tensorls.shapes import any_shape
from tensorls.tracing import Tracer, mark_compiled, open_pairs, set_tracer

from . import nest
from ._core import MODE, Tensor, convert, dtype_of, is_own, new
from ._specs import TensorSpec, TypeSpec, placeholder


class mode:
    def __init__(self, graph, autograph=True, retracing=False):
        self._inside = graph, graph and autograph, retracing

    def __enter__(self):
        self._outside = MODE.graph, MODE.autograph, MODE.retracing
        MODE.graph, MODE.autograph, MODE.retracing = self._inside
        self._tracer = set_tracer(Tracer() if MODE.autograph else None)

    def __exit__(self, *exception):
        MODE.graph, MODE.autograph, MODE.retracing = self._outside
        set_tracer(self._tracer)


class _Settings:
    run_eagerly = False


SETTINGS = _Settings()


def traced(value):
    """What stands for an argument in a graph. Python values and variables stay themselves."""
    if tl.is_tensor(value) and (isinstance(value, Tensor) or not is_own(value)):
        x = convert(value)
        return x if tl.certainly(tl.field(x, "traced")) else tl.like(x, traced=True, contents=None, note=None)
    return placeholder(value) if not tl.is_unknown(value) and isinstance(value, TypeSpec) else value


def _as_result(value):
    if tl.is_tensor(value) or not tl.is_unknown(value) and isinstance(value, (int, float, str)):
        return convert(value)
    return value


def concrete(structure, symbols=(), sizes=()):
    """Results as the caller sees them, once the open sizes have values."""

    def leaf(value):
        if not tl.is_tensor(value):
            return value
        return tl.like(value, shape=tl.substituted(value, symbols, sizes), traced=tl.certainly(MODE.graph))

    return nest._map(leaf, structure)


@tl.forwards
def trace(function, *args, **kwargs):
    """A function that makes variables is traced again, and must then make none."""
    before, nested = MODE.variables_made, MODE.graph
    with mode(True, retracing=MODE.retracing):
        result = function(*args, **kwargs)
    if tl.certainly(MODE.variables_made > before) and tl.certainly(not nested):
        with mode(True, retracing=True):
            function(*args, **kwargs)
    return result


def _accepted(spec, value):
    return spec._accept(value, "the argument") if not tl.is_unknown(spec) and isinstance(spec, TensorSpec) else value


def _has_no_cycles(instance):
    plain = [tl.is_tensor(value) or tl.is_constant(value) for _, value in tl.slots(instance)]
    return len(type(instance).__mro__) == 2 and all(plain)


class _Collected:
    def __getattr__(self, name):
        tl.fail("member-misuse", "tf.function holds `self` weakly, so the object is gone before '{}' is read; "
                "keep it in a variable", name)


class Function:
    def __init__(self, python_function, input_signature):
        self.python_function = self.__wrapped__ = python_function
        self.input_signature = input_signature

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        if isinstance(self.python_function, staticmethod):
            tl.fail("member-misuse", "put @staticmethod above @tf.function to call this through an instance")
        if tl.receiver_is_temporary(instance) and _has_no_cycles(instance):
            instance = _Collected()
        return Function(tl.bind(self.python_function, instance), self.input_signature)

    @tl.forwards
    def __call__(self, *args, **kwargs):
        signature = self.input_signature
        if tl.possibly(SETTINGS.run_eagerly) or tl.is_unknown(signature):
            return self.python_function(*args, **kwargs)
        symbols = sizes = ()
        if signature is not None and tl.certainly(len(args) == len(signature)):
            actual = nest.flatten([nest._map(_accepted, spec, value) for spec, value in zip(signature, args)])
            args = nest._map(placeholder, tuple(signature))
            symbols, sizes = open_pairs(nest.flatten(args), actual)
        elif signature is not None:
            args, kwargs = nest._map(lambda _: tl.unknown(), (args, kwargs))
        result = trace(self.python_function, *nest._map(traced, args), **nest._map(traced, kwargs))
        return concrete(nest._map(_as_result, result), symbols, sizes)

    @tl.forwards
    def get_concrete_function(self, *args, **kwargs):
        if self.input_signature is not None and not args and not kwargs:
            args = self.input_signature
        trace(self.python_function, *nest._map(traced, args), **nest._map(traced, kwargs))
        return tl.unknown()


def function(func=None, input_signature=None, autograph=True, jit_compile=None, reduce_retracing=False, **options):
    if func is None:
        return lambda func: function(func, input_signature)
    if not tl.is_unknown(func) and isinstance(func, classmethod):
        tl.fail("invalid-argument", "put @classmethod above @tf.function")
    if tl.is_exact(input_signature):
        tl.write_slot(func, "__declared_arguments__", nest._map(placeholder, tuple(input_signature)))
    mark_compiled(func, "tf.function")
    return Function(func, input_signature)


def _outside_graph(func, inp, Tout, prepare):
    if inp is None:
        return tl.unknown() if func is not None else lambda func: _inert.unknown
    mark_compiled(func, None)
    with mode(False):
        func(*[prepare(concrete(convert(value))) for value in inp])
    if prepare is not convert and tl.possibly(not MODE.graph):
        return tl.unknown()  # Outside a graph, the arrays keep their own dtypes.
    if nest.is_nested(Tout) and len(Tout) == 0:
        return tl.unknown()
    return nest.map_structure(lambda dtype: new(any_shape(), dtype_of(dtype)), Tout)


def py_function(func=None, inp=None, Tout=None, name=None):
    return _outside_graph(func, inp, Tout, convert)


def numpy_function(func=None, inp=None, Tout=None, stateful=True, name=None):
    return _outside_graph(func, inp, Tout, lambda x: x.numpy())


def custom_gradient(f=None):
    if f is None:
        return custom_gradient

    @tl.forwards
    def forward(*args, **kwargs):
        return f(*args, **kwargs)[0]

    return forward


def init_scope():
    return mode(False)


def executing_eagerly():
    return not MODE.graph


def inside_function():
    return MODE.graph


def is_symbolic_tensor(tensor):
    return tl.field(tensor, "traced") if tl.is_tensor(tensor) or tl.is_unknown(tensor) else False
