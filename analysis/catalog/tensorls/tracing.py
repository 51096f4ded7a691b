"""How a framework that traces Python code into a graph hears from the interpreter."""

import tensorls as tl


def judge_flow(judge):
    """From `__bool__` or `__iter__`: the user's `if`, `while` or `for` becomes part of the graph.

    For the variables that are used later, the interpreter then calls `judge.branches(name, first, second)`,
    `one_branch(name)` and `loop_variable(name, before, after, has_invariants)`, and for the lists that a loop
    changes `list_changed(before, after)`.
    """
    tl.write_slot(tl, "flow_judge", judge)


class Tracer:
    """Told of the side effects that happen only while the function is traced."""

    def number_updated(self):
        tl.warn("traced-side-effect", "this Python number changes only while the function is traced, not on every call; "
                "keep it in a variable")

    def random_draw(self):
        tl.warn("traced-side-effect", "this is drawn once, while the function is traced, and every call then reuses it; "
                "use the framework's own random numbers")

    effect = counts_to = tl.do_nothing


def set_tracer(tracer):
    """Gives the one that it replaces. None ends tracing."""
    previous = tl.read_slot(tl, "tracer", None)
    tl.write_slot(tl, "tracer", tracer)
    return previous


def note_random_draw():
    tracer = tl.read_slot(tl, "tracer", None)
    if tl.certainly(tracer is not None):
        tracer.random_draw()


def note_effect(kind, subject=None):
    """Python that some compilers cannot trace, such as "print", "log", "clock", "file", "random" or "copy"."""
    tracer = tl.read_slot(tl, "tracer", None)
    if tl.certainly(tracer is not None):
        tracer.effect(kind, subject)


def with_effect(kind, gives=tl.do_nothing):
    """A function of any arguments that has this effect."""

    @tl.forwards
    def function(*args, **options):
        note_effect(kind)
        return gives()

    return function


def note_count(value):
    tracer = tl.read_slot(tl, "tracer", None)
    if tl.certainly(tracer is not None):
        tracer.counts_to(value)


class _Trace:
    def __init__(self):
        self.active = False  # Some arrays are tracers.
        self.recording = False  # A recorder of PyTorch's is at work.
        self.staging = False  # The body runs once and is compiled, so every result is a tracer.


TRACE = _Trace()


def is_traced(value):
    return tl.is_tensor(value) and tl.certainly(tl.field(value, "traced"))


def open_pairs(placeholders, values):
    """The open sizes of the placeholders, and what they are in the values."""
    pairs = [(symbol, size) for formal, actual in zip(placeholders, values)
             if tl.is_tensor(formal) and tl.is_exact(tl.shape(formal)) and tl.certainly(tl.rank(formal) == tl.rank(actual))
             for symbol, size in zip(tl.shape(formal), tl.shape(actual)) if tl.is_open(symbol)]
    return tuple([pair[0] for pair in pairs]), tuple([pair[1] for pair in pairs])


def require_live(value):
    """A tracer is of no use once its trace has ended."""
    if is_traced(value) and tl.certainly(not TRACE.active) and not tl.caller_invented():
        tl.fail("traced-value", "{} is a tracer that a side effect kept after its trace ended; return it instead", value)


def require_concrete(value, purpose, advice):
    """`value` may be a sequence or a slice of arrays."""
    if is_traced(value):
        tl.fail("traced-value", "{} is traced, so it has no value for {}; {}", value, purpose, advice)
    if tl.is_tensor(value) or tl.is_unknown(value) or tl.is_constant(value):
        return
    parts = (value.start, value.stop, value.step) if isinstance(value, slice) else value
    if isinstance(parts, (tuple, list)):
        tl.map_items(lambda part: require_concrete(part, purpose, advice), parts)


def warn_printed(values):
    if tl.called_by_user() and tl.certainly(any(tl.map_items(is_traced, values))):
        tl.warn("traced-side-effect", "this shows a tracer, and only while the function is traced; use the framework's print")


_GRAPH_FLOW = "It is traced, so a condition or loop on it becomes graph control flow."
_ABOUT_TRACING = {
    "tf.function": _GRAPH_FLOW,
    "paddle.jit.to_static": _GRAPH_FLOW,
    "jax.jit": "It is traced, so a condition or loop on it needs jax.lax or jnp.where.",
    "torch.compile": "It is traced, so a condition on it breaks the graph.",
    "torch.jit.trace": "It is traced, so a condition on it is frozen as it was for the example.",
}


@tl.forwards
def _function_of(target):
    """The function that runs when this is called, or None."""
    from functools import partial
    from types import FunctionType, MethodType
    if tl.is_unknown(target) or tl.certainly(isinstance(target, type)):
        return None
    if tl.certainly(isinstance(target, FunctionType)):
        return target
    if tl.certainly(isinstance(target, MethodType)):
        return _function_of(target.__func__)
    if tl.certainly(isinstance(target, partial)):
        return _function_of(target.func)
    for name in ("forward", "call", "__call__"):
        method = getattr(type(target), name, None)
        if tl.certainly(isinstance(method, FunctionType)):
            return method
    return None


@tl.forwards
def is_exempt(target):
    function = _function_of(target)
    return function is not None and tl.certainly(tl.read_slot(function, "__dialect__", False) is None)


@tl.forwards
def mark_compiled(target, compiler):
    """For hovers in a function, method or layer, and in all that it calls. None exempts it from its callers' compiler."""
    function = _function_of(target)
    if function is not None and not is_exempt(function):
        about_tracing = _ABOUT_TRACING.get(compiler, "It is traced, so it has no value for a condition.")
        tl.write_slot(function, "__dialect__", None if compiler is None else (compiler, about_tracing))
    return target
