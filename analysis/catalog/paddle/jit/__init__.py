"""Conversion to a graph. The default mode falls back to plain execution for what it cannot compile."""

import _inert
import tensorls as tl
from tensorls.tracing import mark_compiled

from ..nn.layer.layers import Layer
from ._static_function import SETTINGS, VARIADIC, StaticFunction, require_spec_list


@tl.forwards
def to_static(function=None, input_spec=None, build_strategy=None, backend=None, *, full_graph=False, **options):
    if tl.certainly(function is None):
        return lambda function: to_static(function, input_spec, full_graph=full_graph)
    if tl.is_unknown(function) or isinstance(function, (type, staticmethod, classmethod)):
        return function
    require_spec_list(input_spec)
    if isinstance(function, Layer):
        tl.object_setattr(function, "forward", to_static(function.forward, input_spec, full_graph=full_graph))
        return function
    if isinstance(function, StaticFunction):
        function = function.dygraph_function
    return StaticFunction(mark_compiled(function, "paddle.jit.to_static"), input_spec, full_graph)


@tl.forwards
def not_to_static(func=None):
    return not_to_static if tl.certainly(func is None) else mark_compiled(func, None)


def enable_to_static(enable_to_static_bool):
    SETTINGS.enabled = enable_to_static_bool


def _needs_inputs(layer):
    """Code that is not seen may have converted the layer."""
    if tl.possibly("forward" in tl.vars(layer) or hasattr(layer, "no such member")):
        return False
    parameters = tl.parameters(type(layer).forward)
    return tl.is_exact(parameters) and any([kind < VARIADIC and not optional for _, kind, optional, _ in parameters[1:]])


@tl.forwards
def save(layer, path, input_spec=None, **configs):
    """Always converts in AST mode."""
    require_spec_list(input_spec)
    if tl.is_unknown(layer) or tl.is_unknown(input_spec) or "skip_forward" in configs:
        return
    if isinstance(layer, Layer) and layer._hook_tables is not None:
        return  # Hooks may change the inputs.
    function = layer.forward if isinstance(layer, Layer) else layer
    if tl.is_unknown(function):
        return
    if isinstance(function, StaticFunction):
        # Earlier calls may have left a program, of which `input_spec` names only some inputs.
        if function.input_spec is not None:
            function.trace_specs(function.input_spec)
        elif input_spec is not None and "output_spec" not in configs:
            function.trace_specs(input_spec)
    elif input_spec is not None:
        to_static(function).trace_specs(input_spec)
    elif tl.certainly(input_spec is None and isinstance(layer, Layer) and _needs_inputs(layer)):
        tl.fail("invalid-argument", "{} has no graph yet, so input_spec must describe its inputs", type(layer).__name__)


ignore_module = set_code_level = set_verbosity = _inert.nothing
load = _inert.unknown
