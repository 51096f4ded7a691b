import tensorls as tl
from tensorls.tracing import mark_compiled
from torch._capture import Export, StrictExport, recording
from torch.nn import Module


@tl.forwards
def export(mod, args=(), kwargs=None, *, dynamic_shapes=None, strict=False, **options):
    if tl.certainly(not isinstance(mod, Module)):
        tl.fail("graph-capture", "only an nn.Module can be exported; call the function from the `forward` of one")
    if tl.certainly(not isinstance(args, tuple)):
        tl.fail("graph-capture", "the example inputs must be a tuple, such as (x,), not {}", args)
    if not tl.is_unknown(mod):
        recorder = StrictExport() if strict is True else Export() if strict is False else None
        with recording(recorder, (args, kwargs, tuple(mod.parameters()), tuple(mod.buffers()))):
            mark_compiled(mod, "torch.export")(*args, **(kwargs or {}))
    return tl.unknown()
