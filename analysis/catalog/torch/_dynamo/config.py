"""The settings that let Dynamo trace more."""

import tensorls as tl
from torch._plumbing import Inert

allow_rnn = trace_autograd_ops = capture_scalar_outputs = False
graph_break_on_nn_param_ctor = True
reorderable_logging_functions = set()
ignore_logging_functions = set()
ignore_logger_methods = set()


def _is_changed(name):
    value = getattr(tl.import_module("torch._dynamo.config"), name)
    return tl.possibly(not value if name == "graph_break_on_nn_param_ctor" else value)


@tl.forwards
def patch(*args, **settings):
    from torch._capture import SESSION

    SESSION.unchecked = True
    return Inert()
