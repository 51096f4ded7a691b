"""TorchScript as eager code sees it."""

from types import FunctionType

import tensorls as tl
from tensorls.tracing import mark_compiled
from torch._core import TORCH
from torch._plumbing import Inert, always_false, do_nothing, unchanged
from torch.nn import Module

Final = tl.import_module("typing").Final
is_scripting = always_false
script_method = unchanged
freeze = optimize_for_inference = unchanged
_overload = _overload_method = unchanged
save = do_nothing
fuser = optimized_execution = strict_fusion = Inert


class ScriptModule(Module):
    __complete__ = False


@tl.forwards
def _marked(target, modifier):
    """Leaves a note for the TorchScript checker on a function or class."""
    definition = target.fget if tl.certainly(isinstance(target, property)) else target
    if tl.certainly(isinstance(definition, (FunctionType, type))):
        tl.write_slot(definition, "_torchscript_modifier", modifier)
    return target


@tl.forwards
def export(fn):
    return _marked(fn, "export")


@tl.forwards
def unused(fn):
    return _marked(mark_compiled(fn, None), "ignore")


@tl.forwards
def ignore(drop=False, **options):
    return unused if tl.certainly(isinstance(drop, bool)) else unused(drop)


@tl.forwards
def interface(obj):
    return _marked(obj, "interface")


@tl.forwards
def _converted(target):
    if isinstance(target, Module) and not tl.is_unknown(target):
        target = tl.clone(target)
        target.save = do_nothing
        target.define = target.save_to_buffer = tl.unknown()
        target.graph = target.code = target.inlined_graph = target.graph_for = target._c = tl.unknown()
        target._save_for_lite_interpreter = target.original_name = target.code_with_constants = tl.unknown()
    return target


def _allow_tensor_branches():
    from torch._capture import SESSION

    SESSION.scripts = True


def is_tracing():
    """Code that asks expects its sizes to be tensors in a trace, so it is followed as it runs eagerly."""
    if TORCH.capture is not None:
        _allow_tensor_branches()
    return False


@tl.forwards
def script_if_tracing(fn):
    if tl.called_by_user():
        _allow_tensor_branches()
    return fn


_script_if_tracing = script_if_tracing


@tl.forwards
def script(obj, *args, example_inputs=None, **options):
    _allow_tensor_branches()
    if tl.certainly(example_inputs is None):
        tl.check_torchscript(obj)
    return _converted(mark_compiled(obj, "torch.jit.script"))


@tl.forwards
def trace(func, example_inputs=None, *args, example_kwarg_inputs=None, **options):
    from torch._capture import Trace, recording

    mark_compiled(func, "torch.jit.trace")
    with recording(Trace(), (example_inputs, example_kwarg_inputs)):
        if example_inputs is None:
            func(**(example_kwarg_inputs or {}))
        elif isinstance(example_inputs, (tuple, list)):
            func(*example_inputs)
        else:
            func(example_inputs)
    if tl.certainly(isinstance(func, FunctionType)):
        return _marked(tl.clone(func), "opaque")
    return _converted(func)


@tl.forwards
def annotate(the_type, the_value):
    return the_value


@tl.forwards
def Attribute(value, type):
    """A pair until the module is scripted, and then the value, with the declared type."""
    return tl.unknown()


@tl.forwards
def fork(func, *args, **kwargs):
    return _Future(func(*args, **kwargs))


def wait(future):
    return future.wait()


class _Future:
    @tl.forwards
    def __init__(self, result):
        self._result = result

    def wait(self):
        return self._result
