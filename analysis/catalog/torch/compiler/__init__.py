import functools

import tensorls as tl
from tensorls.tracing import mark_compiled
from torch._core import TORCH
from torch._plumbing import Inert, do_nothing, unchanged
from torch.nn import Module

reset = cudagraph_mark_step_begin = do_nothing


def is_compiling():
    return TORCH.capture is not None and TORCH.capture.compiles


def is_dynamo_compiling():
    return TORCH.capture is not None and TORCH.capture.uses_dynamo


def is_exporting():
    return TORCH.capture is not None and TORCH.capture.exports


@tl.forwards
def _call_compiled(recorder, function, args, kwargs):
    from torch._capture import recording

    if TORCH.capture is not None or recorder is None:
        return function(*args, **kwargs)
    with recording(recorder(), (args, kwargs)):
        return function(*args, **kwargs)


@tl.forwards
def _recorder(fullgraph=False, disable=False, **options):
    from torch._capture import SplitGraph, WholeGraph

    if tl.possibly(disable):
        return None
    return WholeGraph if tl.certainly(fullgraph) else SplitGraph


class OptimizedModule(Module):
    """Passes calls, reads and writes on to the module that was compiled."""

    def __init__(self, module, recorder=None):
        tl.object_setattr(self, "_orig_mod", module)
        tl.object_setattr(self, "_recorder", recorder)

    @tl.forwards
    def forward(self, *args, **kwargs):
        return _call_compiled(self._recorder, self._orig_mod, args, kwargs)

    def __getattr__(self, name):
        return getattr(self._orig_mod, name)

    @tl.forwards
    def __setattr__(self, name, value):
        if name in ("_orig_mod", "_hook_tables", "forward"):
            tl.object_setattr(self, name, value)
        else:
            setattr(self._orig_mod, name, value)

    @property
    def training(self):
        return self._orig_mod.training


def compile(model=None, **options):
    if tl.is_unknown(model):
        return model
    if model is None:
        return lambda model: compile(model, **options)
    recorder = _recorder(**options)
    if recorder is not None:
        mark_compiled(model, "torch.compile")
    if isinstance(model, Module):
        return OptimizedModule(model, recorder)
    return _wrapped(model, lambda args, kwargs: _call_compiled(recorder, model, args, kwargs))


def _compile_in_place(module, **options):
    recorder = _recorder(**options)

    @tl.forwards
    def forward(self, *args, **kwargs):
        return _call_compiled(recorder, tl.bind(type(self).forward, self), args, kwargs)

    if "forward" not in vars(module):
        module.forward = tl.bind(forward, mark_compiled(module, "torch.compile"))


def _wrapped(function, call):
    if tl.is_unknown(function) or isinstance(function, (type, Module)):
        return function

    @tl.forwards
    def wrapper(*args, **kwargs):
        return call(args, kwargs)

    return functools.update_wrapper(wrapper, function)


def _opaque(function, effect=None):
    """A function into which no compiler looks."""

    def call(args, kwargs):
        from torch._capture import call_eagerly

        if effect is not None and TORCH.capture is not None:
            TORCH.capture.effect(effect)
        return call_eagerly(function, *args, **kwargs)

    return _wrapped(mark_compiled(function, None), call)


def disable(fn=None, recursive=True, **options):
    if tl.is_unknown(fn):
        return fn
    if fn is None:
        return disable
    if isinstance(fn, (type, Module)):
        _stop_checking()
    return _opaque(fn, "disabled")


def allow_in_graph(fn):
    if tl.result_is_discarded() or tl.possibly(isinstance(fn, (type, Module, list, tuple))):
        _stop_checking()
        return fn
    return _opaque(fn)


assume_constant_result = allow_in_graph


@tl.forwards
def nested_compile_region(fn=None, **options):
    return unchanged if fn is None else fn


@tl.forwards
def _stop_checking(*args, **options):
    from torch._capture import SESSION

    SESSION.unchecked = True
    return Inert()


set_stance = substitute_in_graph = _stop_checking
