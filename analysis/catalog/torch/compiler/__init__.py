"""The compiler as eager code sees it."""

import tensorls as tl
from torch._plumbing import Inert, always_false, decorator_factory, do_nothing, unchanged
from torch.nn import Module

is_compiling = is_dynamo_compiling = is_exporting = always_false
allow_in_graph = assume_constant_result = unchanged
reset = cudagraph_mark_step_begin = do_nothing
substitute_in_graph = decorator_factory
set_stance = Inert


class OptimizedModule(Module):
    """Passes calls, reads and writes on to the module that was compiled."""

    def __init__(self, module):
        tl.object_setattr(self, "_orig_mod", module)

    @tl.forwards
    def forward(self, *args, **kwargs):
        return self._orig_mod(*args, **kwargs)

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
    return OptimizedModule(model) if isinstance(model, Module) else model


@tl.forwards
def disable(fn=None, recursive=True, **options):
    return unchanged if fn is None else fn


nested_compile_region = disable
