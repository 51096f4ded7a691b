import tensorls as tl
import torch
from torch._core import TORCH
from torch._plumbing import do_nothing, unchanged

once_differentiable = unchanged


class FunctionCtx:
    needs_input_grad = tl.unknown()
    mark_dirty = mark_non_differentiable = set_materialize_grads = save_for_forward = do_nothing

    @tl.forwards
    def save_for_backward(self, *tensors):
        self.saved_tensors = tensors


def _tracked(output, requires_grad):
    if tl.is_tensor(output) and tl.possibly(tl.dtype_kind(output) in ("float", "complex")):
        return tl.like(output, cls=torch.Tensor, requires_grad=requires_grad)
    return output


class Function:
    setup_context = None

    @tl.forwards
    def __call__(self, *args, **kwargs):
        tl.fail("member-misuse", "an autograd Function is not called; use {}.apply(...)", type(self).__name__)

    @classmethod
    @tl.forwards
    def apply(cls, *args, **kwargs):
        context = FunctionCtx()
        with torch.no_grad():
            if cls.setup_context is None:
                output = cls.forward(context, *args, **kwargs)
            else:
                output = cls.forward(*args, **kwargs)
                cls.setup_context(context, args, output)
        tracked = TORCH.grad_enabled and any(
            tl.is_unknown(arg) or tl.is_tensor(arg) and tl.possibly(tl.field(arg, "requires_grad"))
            for arg in args
        )
        # An output may be marked as not differentiable.
        requires_grad = tl.unknown() if tl.possibly(tracked) else False
        if not tl.is_unknown(output) and isinstance(output, tuple):
            return tl.map_items(lambda item: _tracked(item, requires_grad), output)
        return _tracked(output, requires_grad)


InplaceFunction = Function
