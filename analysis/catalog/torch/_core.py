"""What all torch entries share. Dtypes and devices are strings here, as they are in the rules."""

import tensorls as tl
from tensorls.storage import forget_shared_contents
from tensorls.framework import Framework, complex_dtype, real_dtype, warn_discarded
from tensorls.tracing import note_effect

from . import _tensor

ALIASES = {"axis": "dim", "keepdims": "keepdim", "x": "input", "a": "input", "x1": "input", "x2": "other"}

# Kinds of dtype, for `accepts` and tl.require_dtype.
FLOAT = "float"
INEXACT = "float complex"
NUMBER = "int float complex"
REAL_NUMBER = "int float"
ORDERED = "bool int float"
INTEGRAL = "bool int"
INDEX = "int64 int32"


class _Torch(Framework):
    tensor = _tensor.Tensor
    promotions = {
        "bool": ("uint8", "int8"),
        "uint8": ("int16",),
        "int8": ("int16",),
        "int16": ("int32",),
        "int32": ("int64",),
        "int64": ("float16", "bfloat16"),
        "float16": ("float32", "complex32"),
        "bfloat16": ("float32",),
        "float32": ("float64", "complex64"),
        "float64": ("complex128",),
        "complex32": ("complex64",),
        "complex64": ("complex128",),
        "complex128": (),
    }
    default_device = "cpu"
    zero_rank_yields = True
    scalar_axis = True
    equal_product_dtypes = True
    skips_empty_vectors = True
    negative_steps = False
    integers_select_first = True
    byte_masks = True
    listed_tensors_are_numbers = True
    float_contents = True
    accelerator = tl.fact("cuda is available")

    # Not defaults of the class, or a block that sets a mode and restores it would count as a change.
    def __init__(self):
        self.grad_enabled = True
        self.capture = None  # See _capture.py.
        self.grad_through_views = False  # Whether a tensor may have come to require grad through a view of it.

    def convert(self, value):
        if tl.is_tensor(value) and tl.possibly(tl.rank(value) == 0):
            from ._creation import _number

            return _number(value) if tl.is_exact(tl.shape(value)) else tl.unknown()
        if isinstance(value, int) and tl.caller_invented():
            # The caller may be tracing, and then sizes are tensors.
            return tl.unknown()
        if isinstance(value, (tuple, list, dict, str, int, float)) or value is None or tl.is_tensor(value):
            tl.fail("invalid-argument", "expected a torch tensor, but got {}", value)
        if tl.certainly(callable(value) and not hasattr(value, "__torch_function__")):
            tl.fail(
                "invalid-argument", "expected a torch tensor, but got {}, which has not been called", value
            )
        # An object of any other class may define __torch_function__.
        return tl.unknown()


# Its modes: grad_enabled, default_float, default_complex, default_device, autocast, autocast_device.
TORCH = _Torch()


def tensor(value):
    """The argument, which must be a tensor. Unknown becomes a tensor of which nothing is known."""
    return tl.operand(TORCH, value)


@tl.forwards
def result(shape, dtype, *inputs, contiguous=None):
    """A new tensor computed from the inputs, whose devices must agree. None among them is skipped.

    `contiguous` is True, "inputs" (if all of them are, as for a convolution) or None (not known).
    """
    return tl.result(TORCH, shape, dtype, *inputs, contiguous=contiguous)


def same(input, accepts=None):
    """What an activation gives: a new tensor of the same shape and dtype."""
    return tl.elementwise(TORCH, "same", tl.operand(TORCH, input), accepts=accepts)


@tl.forwards
def create(
    shape,
    default_dtype=None,
    dtype=None,
    device=None,
    requires_grad=False,
    out=None,
    layout=None,
    pin_memory=False,
    memory_format=None,
    names=None,
    **others,
):
    """A new tensor from a factory's keywords: `create(shape, "int64", **options)`."""
    if others and tl.is_constant(tuple(others)):
        tl.fail("invalid-argument", "there is no keyword argument '{}'", tuple(others)[0])
    if dtype is None:
        dtype = out if out is not None else TORCH.default_float if default_dtype is None else default_dtype
    elif tl.certainly(isinstance(dtype, type)) and dtype.__module__.startswith("numpy"):
        tl.fail("invalid-argument", "the dtype must be torch's own, such as torch.float32, not NumPy's")
    if requires_grad is True:
        tl.require_dtype(dtype, INEXACT, "a tensor that requires grad")
    made = tl.tensor(
        TORCH.tensor,
        shape,
        dtype,
        device=TORCH.default_device if device is None else device,
        requires_grad=requires_grad,
        contiguous=True if memory_format is None and layout is None else None,
    )
    if requires_grad is True:
        made._is_leaf = True
        note_effect("leaf")
    return made if out is None else finish(made, out)


def selected_size():
    """A size that depends on the elements of a tensor."""
    return tl.some_size() if TORCH.capture is None else tl.open_size()


def constant(value):
    """The tensor as an operation without a derivative gives it."""
    return tl.like(value, requires_grad=False)


def promote(*operands):
    return tl.promote(TORCH, *operands)


def product_dtype(*tensors):
    """The dtype of a product: all must be equal, unless autocast lowers them."""
    return tl.product_dtype(TORCH, *tensors)


def floating(x):
    """The dtype of a tensor or dtype, with bools and integers turned into the default float."""
    kind = tl.dtype_kind(x)
    if tl.is_unknown(kind):
        return kind
    return TORCH.default_float if kind == "int" or kind == "bool" else tl.dtype(x)


def real(x):
    return real_dtype(tl.dtype(x))


def complex_of(x):
    return complex_dtype(floating(x))


def full_precision(x):
    """The dtype of an operation that autocast runs in float32, such as a loss."""
    dtype = tl.dtype(x)
    if TORCH.autocast is None or tl.certainly(dtype != "float16" and dtype != "bfloat16"):
        return dtype
    return tl.unknown()


def axis(x, dim):
    return tl.axis(x, dim, scalar=True)


def ints(value, count, name="argument"):
    """An int-or-tuple argument as `count` ints."""
    return tl.ints(value, count, name)


def listed_ints(value, name):
    """An argument that must be a sequence, where the method of the same name also takes loose ints."""
    if tl.certainly(isinstance(value, int)):
        tl.fail("invalid-argument", "{} must be a tuple of ints, such as ({},)", name, value)
    return value


def finish(value, out):
    """Handles `out=`, which is resized and keeps its dtype. Both may be tuples."""
    if out is None:
        return value
    if isinstance(value, tuple):
        if isinstance(out, (tuple, list)):
            for item, target in zip(value, out):
                finish(item, target)
        return value
    if not tl.is_tensor(out):
        return tl.like(value, dtype=tl.unknown())
    require_castable(value, out)
    return tl.update(out, shape=tl.shape(value))


_KIND_ORDER = {"bool": 0, "int": 1, "float": 2, "complex": 3}


def require_castable(value, target):
    have, want = tl.dtype_kind(value), tl.dtype_kind(target)
    if tl.certainly(have != want) and tl.certainly(_KIND_ORDER.get(have, 0) > _KIND_ORDER.get(want, 3)):
        tl.fail(
            "dtype-mismatch",
            "the result is {}, which cannot be stored in a tensor of {}",
            tl.dtype(value),
            tl.dtype(target),
        )


def _require_own_elements(target):
    if tl.field(target, "layout") is True:
        return
    strides, shape = tl.field(target, "layout"), tl.shape(target)
    if tl.is_constant((strides, shape)) and isinstance(strides, tuple) and 0 not in shape:
        if any([stride == 0 and size > 1 for stride, size in zip(strides, shape)]):
            tl.fail("invalid-argument", "{} was expanded, so it cannot be changed in place; call .clone() first", target)


def store(target, value):
    """Writes a result into the tensor that it was computed from, and returns that tensor."""
    if not tl.is_tensor(target) or not tl.is_tensor(value):
        return target
    tl.broadcast_to(value, target)
    require_castable(value, target)
    _require_own_elements(target)
    return written(target, value)


def is_recorded(input):
    """Whether autograd certainly follows the tensor. A caller that is not seen may have turned it off."""
    return tl.certainly(TORCH.grad_enabled and tl.field(input, "requires_grad")) and not tl.caller_invented()


def written(target, source=None):
    """Records that a tensor's elements have changed, and returns it."""
    if target._is_leaf and is_recorded(target):
        tl.fail(
            "autograd-misuse",
            "{} is a leaf that requires grad, so it can be changed in place only under torch.no_grad()",
            target,
        )
    forget_shared_contents(target)
    had = tl.field(target, "requires_grad")
    if had is True or not tl.is_tensor(source) and not tl.is_unknown(source):
        return tl.update(target, contents=None, note=None)
    gains = TORCH.grad_enabled and tl.field(source, "requires_grad")
    if gains is not False and not tl.caller_invented():
        TORCH.grad_through_views = True
    return tl.update(target, requires_grad=had or gains, contents=None, note=None)


def in_place(function):
    """`add_` from `add`."""

    def twin(input, *arguments, **options):
        return store(input, function(input, *arguments, **options))

    return twin


def unary(gives, accepts=None, op=None):
    """An elementwise function of one tensor; see tl.elementwise."""

    @tl.aliases(x="input", a="input")
    def function(input, *, out=None):
        value = tl.elementwise(TORCH, gives, tl.operand(TORCH, input), accepts=accepts, op=op)
        return value if out is None else finish(value, out)

    return function


def binary(gives, accepts=None, op=None):
    """An elementwise function of two tensors or numbers."""

    @tl.aliases(x="input", x1="input", x2="other")
    def function(input, other, *, out=None):
        value = tl.elementwise(TORCH, gives, input, other, accepts=accepts, op=op)
        return value if out is None else finish(value, out)

    return function
