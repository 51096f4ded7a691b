"""What `to_static` returns. In AST mode the body runs on symbolic tensors, and the caller gets eager ones."""

import tensorls as tl
from tensorls.shapes import has_rank
from tensorls.tracing import open_pairs

from .._core import PADDLE, is_array
from .._graph import building
from ..static import InputSpec


class _Settings:
    enabled = True


SETTINGS = _Settings()
VARIADIC = 2  # The kinds of parameter below this one are positional.


def _is_spec(value):
    return not tl.is_unknown(value) and isinstance(value, InputSpec)


def _is_plain_sequence(value):
    return not tl.is_unknown(value) and type(value) in (tuple, list)


def _mapped(function, value):
    if _is_plain_sequence(value):
        return type(value)(tl.map_items(lambda part: _mapped(function, part), value))
    if not tl.is_unknown(value) and type(value) is dict:
        return {key: _mapped(function, part) for key, part in value.items()}
    return function(value)


def _symbolic(value):
    if _is_spec(value):
        return value._placeholder()
    if is_array(value) or tl.is_tensor(value) and type(value) is PADDLE.tensor:
        return tl.like(value, cls=PADDLE.tensor, traced=True, contents=None, note=None)
    return value


def _as_result(value, symbols, sizes):
    """A number that depends on a tensor or an open size comes out as a tensor."""
    if tl.is_tensor(value):
        return tl.like(value, shape=tl.substituted(value, symbols, sizes), traced=False)
    is_number = not tl.is_unknown(value) and isinstance(value, (int, float))
    return tl.unknown() if is_number and not tl.is_constant(value) else value


def require_spec_list(input_spec):
    if _is_spec(input_spec) or tl.is_tensor(input_spec):
        tl.fail("invalid-argument", "input_spec must be a list, with one item for each argument")


def _require_describable(spec, value):
    if _is_spec(spec) and tl.is_constant(value) and isinstance(value, (int, float)):
        tl.fail("invalid-argument", "an InputSpec describes a tensor, but the argument is {}", value)


def _require_parameters(function, specs):
    parameters = tl.parameters(function)
    if tl.is_exact(parameters) and all([kind < VARIADIC for _, kind, _, _ in parameters]):
        tl.require(len(specs) <= len(parameters), "invalid-argument", "input_spec has {} items, but the function takes {}",
                   len(specs), len(parameters))


def _require_described(values):
    for value in values:
        if tl.is_tensor(value) and type(value) is PADDLE.tensor:
            tl.fail("invalid-argument", "input_spec has no item for the argument {}", value)


def _fits(formal, actual):
    """Paddle does not compare them: it builds the graph for the spec, and feeds it the argument."""
    if not tl.is_tensor(formal) or not tl.is_tensor(actual):
        return True
    if tl.certainly(tl.dtype(formal) != tl.dtype(actual)):
        tl.warn("contract-violation", "the InputSpec says {}, but the argument is {}", tl.dtype(formal), tl.dtype(actual))
        return False
    if has_rank(formal) and has_rank(actual) and (tl.rank(formal) != tl.rank(actual) or any(
            [tl.is_constant(size) and tl.certainly(size != given) for size, given in zip(tl.shape(formal), tl.shape(actual))])):
        tl.warn("contract-violation", "the InputSpec says {}, but the argument is {}", formal, actual)
        return False
    return True


def _graph_only(name):
    def read(self):
        if tl.certainly(not self._full_graph):
            tl.fail("member-misuse", "{} needs to_static(full_graph=True)", name)
        return tl.unknown()

    return property(read)


class StaticFunction:
    code = _graph_only("code")
    concrete_program = _graph_only("concrete_program")
    main_program = _graph_only("main_program")

    @tl.forwards
    def __init__(self, function, input_spec, full_graph):
        self.dygraph_function = self.__wrapped__ = function
        self.input_spec, self._full_graph = input_spec, full_graph

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        return StaticFunction(tl.bind(self.dygraph_function, instance), self.input_spec, self._full_graph)

    @tl.forwards
    def __call__(self, *args, **kwargs):
        specs = () if self.input_spec is None else self.input_spec
        if not tl.certainly(SETTINGS.enabled and not PADDLE.in_graph):
            return self.dygraph_function(*args, **kwargs)
        paired = not tl.is_unknown(specs) and tl.is_exact(specs) and tl.is_exact(args) and len(specs) <= len(args)
        if paired:
            for spec, value in zip(specs, args):
                _require_describable(spec, value)
        elif not tl.is_unknown(specs) and tl.is_exact(specs):
            _require_parameters(self.dygraph_function, specs)
        if not tl.certainly(self._full_graph):
            return self.dygraph_function(*args, **kwargs)
        if not paired:
            self._trace(args, kwargs)
            return tl.unknown()
        if specs:
            _require_described(args[len(specs):])
        formal = [_symbolic(spec) if _is_spec(spec) else value for spec, value in zip(specs, args)]
        if not all([_fits(*pair) for pair in zip(formal, args)]):
            return tl.unknown()
        symbols, sizes = open_pairs(formal, args)
        result = self._trace((*formal, *args[len(specs):]), kwargs)
        return _mapped(lambda value: _as_result(value, symbols, sizes), result)

    @tl.forwards
    def trace_specs(self, specs):
        if not tl.is_unknown(specs):
            self._trace(tuple(specs), {})

    @tl.forwards
    def _trace(self, args, kwargs):
        with building():
            return self.dygraph_function(*_mapped(_symbolic, args), **_mapped(_symbolic, kwargs))
