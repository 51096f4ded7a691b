"""TorchScript as eager code sees it."""

import tensorls as tl
from torch._plumbing import Inert, always_false, do_nothing, optional_decorator, unchanged
from torch.nn import Module

Final = tl.import_module("typing").Final
is_scripting = is_tracing = always_false
script_if_tracing = _script_if_tracing = script_method = export = unused = interface = unchanged
freeze = optimize_for_inference = unchanged
_overload = _overload_method = unchanged
ignore = optional_decorator
save = do_nothing
fuser = optimized_execution = strict_fusion = Inert


class ScriptModule(Module):
    __complete__ = False


@tl.forwards
def _converted(target):
    if isinstance(target, Module) and not tl.is_unknown(target):
        target = tl.clone(target)
        target.save = do_nothing
        target.graph = target.code = target.inlined_graph = target.graph_for = target._c = tl.unknown()
        target._save_for_lite_interpreter = target.original_name = target.code_with_constants = tl.unknown()
    return target


@tl.forwards
def script(obj, *args, **options):
    return _converted(obj)


@tl.forwards
def trace(func, example_inputs=None, *args, example_kwarg_inputs=None, **options):
    if example_inputs is None:
        func(**(example_kwarg_inputs or {}))
    elif isinstance(example_inputs, (tuple, list)):
        func(*example_inputs)
    else:
        func(example_inputs)
    return _converted(func)


@tl.forwards
def annotate(the_type, the_value):
    return the_value


@tl.forwards
def Attribute(value, type):
    return value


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
