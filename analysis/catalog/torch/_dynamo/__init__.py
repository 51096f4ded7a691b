from tensorls.tracing import with_effect
from torch._plumbing import decorator_factory, do_nothing, unchanged
from torch.compiler import (
    OptimizedModule,
    allow_in_graph,
    assume_constant_result,
    disable,
    is_compiling,
    reset,
)

graph_break = with_effect("break")
nonstrict_trace = allow_in_graph
mark_dynamic = maybe_mark_dynamic = mark_static = mark_static_address = do_nothing
disallow_in_graph = forbid_in_graph = unchanged
optimize = decorator_factory
