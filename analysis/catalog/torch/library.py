import tensorls as tl
from torch._plumbing import decorator_factory, do_nothing

register_fake = impl_abstract = impl = register_kernel = register_vmap = decorator_factory
define = register_autograd = do_nothing


class CustomOpDef:
    @tl.forwards
    def __init__(self, function):
        self._function = function

    @tl.forwards
    def __call__(self, *args, **kwargs):
        from torch._capture import call_eagerly

        return call_eagerly(self._function, *args, **kwargs)

    @tl.forwards
    def register_fake(self, fn):
        """The fake kernel states the shapes, even where the real one is foreign code."""
        self._function = fn
        return fn

    register_kernel = decorator_factory
    register_autograd = do_nothing


@tl.forwards
def custom_op(name, fn=None, **options):
    return CustomOpDef if fn is None else CustomOpDef(fn)


triton_op = custom_op
