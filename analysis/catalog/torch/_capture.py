"""What torch.compile, torch.export and torch.jit.trace refuse while they record a graph.

`TORCH.capture` is the recorder at work, or None in eager code. Its inputs are marked as traced.
"""

import tensorls as tl
from tensorls.tracing import TRACE, Tracer, set_tracer

from ._core import TORCH
from ._dynamo import config
from ._hidden_numbers import hidden, plain
from .nn import Module

_GUARD = "move it out, or put it under `if not torch.compiler.is_compiling():`"

# What Dynamo cannot trace: the cause, the fix, and the settings that let it through.
_EFFECTS = {
    "print": ("printing is a side effect", _GUARD, ("reorderable_logging_functions", "ignore_logging_functions")),
    "log": ("logging is a side effect", _GUARD,
            ("reorderable_logging_functions", "ignore_logging_functions", "ignore_logger_methods")),
    "clock": ("the clock is outside the graph", "time the call from outside", ()),
    "file": ("files are outside the graph", "read and write them outside, and pass tensors", ()),
    "random": ("this draw happens in Python", "use torch.rand or torch.randint, or pass the number in", ()),
    "seed": ("seeding changes state outside the graph", "seed before the call", ()),
    "generator": ("a torch.Generator cannot enter a graph", "use the global generator, or pass the noise in", ()),
    "backward": ("the backward pass is not traced", "return the loss, and differentiate it outside", ("trace_autograd_ops",)),
    "optimizer": ("an optimizer ends the graph", "step and zero it outside", ()),
    "leaf": ("a tensor that requires grad cannot be made in a graph", "make it outside, and pass it in", ()),
    "parameter": ("a parameter cannot be made in a graph", "make it, or its layer, in __init__", ("graph_break_on_nn_param_ctor",)),
    "rnn": ("RNN, GRU and LSTM are not traced", "loop over a cell, or set torch._dynamo.config.allow_rnn", ("allow_rnn",)),
    "tolist": ("only a tensor of integers can become a list", "keep it as a tensor", ()),
    "disabled": ("this function is excluded by torch.compiler.disable", "remove that, or call it outside", ()),
    "break": ("this asks for a break", "remove it", ()),
    "pack": ("packing needs the lengths as Python numbers", "keep the padding, and use a mask", ()),
    "copy": ("the copy module cannot copy a tensor in a graph", "use .clone()", ()),
    "equal": ("its Python bool depends on the values of tensors", "use (a == b).all() or torch.isclose, and keep the tensor", ()),
}


class _Session:
    unchecked = False  # The program has changed what is compiled in a way that is not followed.
    scripts = False  # Some function may be scripted, or know that it is traced.


SESSION = _Session()


def _is_traced(value):
    return tl.certainly(tl.field(value, "traced"))


def _holds_tensor(value):
    if tl.is_unknown(value):
        return False
    if isinstance(value, (tuple, list, dict)):
        return tl.certainly(any(tl.map_items(_holds_tensor, value.values() if isinstance(value, dict) else value)))
    return isinstance(value, (TORCH.tensor, Module)) and (tl.is_tensor(value) or _holds_tensor(tuple(value.parameters())))


class _Recorder(Tracer):
    compiles = True
    exports = uses_dynamo = False
    number_updated = random_draw = tl.do_nothing

    def refuse(self, cause, fix):
        if tl.called_by_user() and tl.certainly(not SESSION.unchecked):
            self.report(cause, fix)

    def marks(self, input):
        return True

    def follows(self, value):
        """Whether the tensor's elements are certainly hidden from Python."""
        return _is_traced(value)

    def tested(self, value):
        if self.follows(value):
            self.branches()

    def counts_to(self, bound):
        if tl.is_open(plain(bound)) and tl.certainly(tl.calling_construct() in ("range", "subscript")):
            self.refuse_index()

    def indexed_by(self, value):
        if self.follows(value):
            self.refuse_index()

    def iterated(self, value):
        # Catalog functions iterate too, so only the constructs that are known to are judged.
        loops = (None, "subscript", "enumerate", "zip", "nonzero", "unique", "tolist")
        if self.compiles and tl.is_open(tl.size(value, 0)) and tl.certainly(tl.calling_construct() in loops):
            self.refuse_index()

    def refuse_index(self):
        self.refuse("this count or index depends on the value of a tensor", "use a fixed size with a mask, or index a tensor")

    def read(self, value, number):
        """The Python number that stands for an element."""
        if not self.follows(value) or tl.is_unknown(number):
            return number
        if isinstance(number, bool):
            self.branches()
            return tl.some_bool()
        if isinstance(number, int):
            return hidden(tl.open_size() - tl.open_size())  # It may be negative.
        return hidden(tl.some_float()) if isinstance(number, float) else number

    def makes_parameter(self):
        # A lazy layer may make its own when it is called.
        called = tl.calling_construct()
        if tl.is_constant(called) and called is not None and called[:1] != called[:1].lower():
            self.effect("parameter")

    def converts(self, value):
        pass

    def exposes(self, value):
        pass

    def hidden_compared(self, number, other):
        if tl.is_constant(other) and isinstance(other, (int, float)):
            # The compiler knows an upper bound for every int, and a lower one for the size of a selection.
            if isinstance(number, float) or abs(other) < 2**62 and (tl.possibly(number < 0) or other == 0):
                self.branches()

    def size(self, size):
        return hidden(size) if self.compiles and tl.is_open(size) and tl.certainly(tl.calling_construct() in ("numel", "size")) else size

    def branches(self):
        if tl.certainly(tl.calling_construct() in ("branch", "any", "all", "sorted")):
            self.refuse("this branch depends on the value of a tensor", "use torch.where or torch.cond")


class WholeGraph(_Recorder):
    name = "torch.compile(fullgraph=True)"
    uses_dynamo = True

    def report(self, cause, fix):
        tl.fail("graph-capture", "{}, which {} refuses; {}", cause, self.name, fix)

    def effect(self, kind, subject=None):
        cause, fix, waivers = _EFFECTS[kind]
        if kind != "copy" or _holds_tensor(subject):
            if not any([config._is_changed(name) for name in waivers]):
                self.refuse(cause, fix)

    def marks(self, input):
        # Dynamo reads an integer input with no axes as it would a Python int.
        return tl.certainly(tl.rank(input) > 0 or tl.dtype_kind(input) != "int")

    def follows(self, value):
        return _is_traced(value) or tl.field(value, "contents") is None and self.marks(value)

    def tested(self, value):
        self.branches()

    def indexed_by(self, value):
        if self.follows(value) or tl.certainly(tl.calling_construct() == "range"):
            self.refuse_index()


class SplitGraph(WholeGraph):
    def report(self, cause, fix):
        tl.warn("graph-break", "{}, so torch.compile ends its graph here; {}", cause, fix)

    def read(self, value, number):
        if self.follows(value) and not config._is_changed("capture_scalar_outputs"):
            self.refuse("this reads a number from a tensor", "keep it as a tensor")
        return number


class StrictExport(WholeGraph):
    name = "torch.export"
    exports = True
    marks = _Recorder.marks
    follows = _Recorder.follows

    def effect(self, kind, subject=None):
        if kind not in ("print", "log"):
            WholeGraph.effect(self, kind, subject)


class Export(_Recorder):
    """It runs the Python code, on tensors that have no elements."""

    name = "torch.export"
    exports = True
    report = WholeGraph.report

    def effect(self, kind, subject=None):
        if kind == "copy" and _holds_tensor(subject) or kind == "equal" and _is_traced(subject):
            self.refuse(*_EFFECTS[kind][:2])

    def tested(self, value):
        if self.follows(value) and tl.certainly(tl.calling_construct() == "assert"):
            self.refuse("this assertion needs the value of a tensor", "use torch._check on its .item()")
        self.converts(value)
        _Recorder.tested(self, value)

    def converts(self, value):
        if self.follows(value) and tl.certainly(tl.calling_construct() in ("int", "float", "bool")):
            self.refuse("this conversion needs the value of a tensor", "use .item(), or keep the tensor")

    def exposes(self, value):
        self.refuse("this needs the memory of a tensor", "use torch's own operations")


class Trace(_Recorder):
    compiles = False

    def report(self, cause, fix):
        if tl.certainly(not SESSION.scripts):
            tl.warn("traced-side-effect", "{}, so torch.jit.trace freezes what the example did; use torch.where, "
                    "or script this function", cause)


class recording:
    """Makes a recorder current, or with None goes back to eager code."""

    def __init__(self, recorder, inputs=()):
        self._recorder, self._inputs = recorder, inputs

    def __enter__(self):
        self._previous = TORCH.capture, set_tracer(self._recorder)
        TORCH.capture = self._recorder
        TRACE.recording = self._recorder is not None
        _mark(self._inputs, self._recorder)

    def __exit__(self, *exception):
        TORCH.capture, tracer = self._previous
        TRACE.recording = TORCH.capture is not None
        set_tracer(tracer)
        _mark(self._inputs, None)


@tl.forwards
def _mark(value, recorder):
    if tl.is_tensor(value):
        if tl.certainly(isinstance(value, TORCH.tensor)):
            tl.update(value, traced=recorder is not None and recorder.marks(value))
    elif tl.certainly(isinstance(value, (tuple, list))):
        tl.map_items(lambda item: _mark(item, recorder), value)
    elif tl.certainly(isinstance(value, dict)):
        _mark(tuple(value.values()), recorder)


@tl.forwards
def call_eagerly(function, /, *args, **kwargs):
    if TORCH.capture is None:
        return function(*args, **kwargs)
    with recording(None):
        return function(*args, **kwargs)
