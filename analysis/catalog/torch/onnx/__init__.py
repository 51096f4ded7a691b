import tensorls as tl
from torch._plumbing import always_false, do_nothing

is_in_onnx_export = always_false
register_custom_op_symbolic = do_nothing


@tl.forwards
def export(model, args=(), *positional, kwargs=None, **options):
    if not isinstance(args, tuple):
        model(args)
    elif args and not isinstance(args[-1], dict):
        model(*args, **(kwargs or {}))
    return tl.unknown()
