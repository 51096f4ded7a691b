"""Paddle's settings for the shared rules, and what all its entries share."""

import tensorls as tl
from tensorls.arrays import ArrayFunctions
from tensorls.arrays.base import number_in
from tensorls.arrays.dtypes import dtype_name, some_number
from tensorls.shapes import is_sequence

from . import _tensor

# Later releases take many of PyTorch's keywords.
ALIASES = {
    "input": "x",
    "other": "y",
    "dim": "axis",
    "dims": "axis",
    "size": "shape",
    "sizes": "shape",
    "tensors": "x",
    "exponent": "y",
    "mat2": "y",
    "vec2": "y",
    "tensor": "y",
    "start_dim": "start_axis",
    "end_dim": "stop_axis",
    "dim1": "axis1",
    "dim2": "axis2",
    "eps": "epsilon",
    "target": "label",
    "ord": "p",
    "A": "x",
    "B": "y",
    "return_indices": "return_mask",
    "n": "num_rows",
    "m": "num_columns",
    "end": "stop",
    "steps": "num",
    "device": "place",
    "keepdims": "keepdim",
    "x1": "x",
    "x2": "y",
}
INEXACT = "float complex"
INDEX = "int64 int32"


class _Paddle(ArrayFunctions):
    tensor = _tensor.Tensor
    # Integers take part only beside a number or a tensor of rank 0; see `require_promotable`.
    promotions = {
        "bool": ("uint8", "int8"),
        "uint8": ("int16",),
        "int8": ("int16",),
        "int16": ("int32",),
        "int32": ("int64",),
        "int64": ("float16", "bfloat16"),
        "float16": ("float32",),
        "bfloat16": ("float32",),
        "float32": ("float64", "complex64"),
        "float64": ("complex128",),
        "complex64": ("complex128",),
        "complex128": (),
    }
    zero_rank_yields = True
    scalar_axis = True
    equal_product_dtypes = True
    integers_select_first = True
    mixed_precision = False
    in_graph = False

    def convert(self, value):
        if is_array(value) and tl.certainly(self.in_graph):
            return tl.unknown()  # There, many of NumPy's functions give Paddle's tensors.
        if tl.is_tensor(value):
            tl.fail(
                "invalid-argument",
                "expected a Paddle tensor, but got {} from {}; convert it with {}",
                value,
                type(value).__module__.partition(".")[0],
                "paddle.to_tensor(x)" if is_array(value) else "paddle.to_tensor(x.numpy())",
            )
        if value is None or isinstance(value, (tuple, list, dict, str, int, float)):
            tl.fail("invalid-argument", "expected a Paddle tensor, but got {}", value)
        return tl.unknown()

    def dtype_of(self, spec, default=None):
        name = default if spec is None else dtype_name(spec)
        return "bfloat16" if tl.certainly(name == "uint16") else name

    def floating(self, dtype):
        return "float32"

    def finish(self, value, out):
        if tl.is_tensor(out) and tl.is_tensor(value):
            tl.update(out, value)
        return value


# Its modes: default_float, mixed_precision, in_graph.
PADDLE = _Paddle()


def operand(value):
    """The argument, which must be a Paddle tensor. In mixed precision the device decides its float dtype."""
    x = tl.operand(PADDLE, value)
    if PADDLE.mixed_precision and tl.possibly(tl.dtype_kind(x) == "float"):
        return tl.like(x, dtype=tl.unknown())
    return x


def operands(values):
    if tl.is_tensor(values):
        tl.fail("invalid-argument", "expected a list of tensors, but got {}", values)
    return tl.map_items(operand, values)


def fresh(shape, dtype):
    return tl.tensor(PADDLE.tensor, shape, dtype, contiguous=None, traced=tl.certainly(PADDLE.in_graph))


def resized(x, shape):
    return fresh(shape, tl.dtype(operand(x)))


def same(x, accepts=None):
    return tl.elementwise(PADDLE, "same", operand(x), accepts=accepts)


def is_int(value):
    return not tl.is_unknown(value) and isinstance(value, int)


def is_array(value):
    return tl.is_tensor(value) and type(value).__name__ == "ndarray"


def is_foreign(value):
    return tl.is_tensor(value) and not isinstance(value, PADDLE.tensor)


def plain(value):
    """The number in a tensor of one element. Anything else stays as it is."""
    if not tl.is_tensor(value):
        return value
    known = number_in(value)
    return some_number(tl.dtype(value)) if known is None else known


def listed(first, rest):
    """Sizes that come as one list or one by one. After a list, the rest is a name."""
    if not rest or is_sequence(first) or tl.certainly(rest[0] is None or isinstance(rest[0], str)):
        return first
    return (first,) + rest


def axis_list(axis):
    """An empty list means all axes, and a tensor may hold them."""
    if tl.is_tensor(axis):
        return tl.as_shape(axis, None)
    return None if is_sequence(axis) and tl.certainly(len(axis) == 0) else axis


def require_promotable(x, y):
    """Tensors with axes are promoted only among floats, or to a complex dtype."""
    if not tl.certainly(tl.dtype(x) != tl.dtype(y)):
        return
    kinds = tl.dtype_kind(x), tl.dtype_kind(y)
    if tl.certainly(
        kinds != ("float", "float") and "complex" not in kinds and tl.rank(x) > 0 and tl.rank(y) > 0
    ):
        tl.fail(
            "dtype-mismatch",
            "Paddle does not promote {} and {}; cast one with .astype",
            tl.dtype(x),
            tl.dtype(y),
        )


def combined(gives, x, y, accepts=None, op=None):
    """Two tensors, or a tensor and a number, element by element."""
    if tl.is_tensor(x) and tl.is_tensor(y):
        x, y = operand(x), operand(y)
        require_promotable(x, y)
    return tl.elementwise(PADDLE, gives, x, y, accepts=accepts, op=op)


def written(x):
    return tl.update(x, contents=None, note=None) if tl.is_tensor(x) else x


def in_place(function):
    """`add_` from `add`. The tensor becomes the result, even in shape and dtype."""

    def twin(x, *arguments, **options):
        value = function(x, *arguments, **options)
        return tl.update(x, value) if tl.is_tensor(x) and tl.is_tensor(value) else value

    return twin
