"""What the shape rules need to know about a framework."""

import tensorls as tl

_REAL_PARTS = {"complex32": "float16", "complex64": "float32", "complex128": "float64"}
_COMPLEX_OF = {"float16": "complex32", "float64": "complex128"}


def real_dtype(dtype):
    return dtype if tl.is_unknown(dtype) else _REAL_PARTS.get(dtype, dtype)


def complex_dtype(dtype):
    if tl.is_unknown(dtype) or dtype in _REAL_PARTS:
        return dtype
    return _COMPLEX_OF.get(dtype, "complex64")


def warn_discarded():
    if tl.called_by_user():
        tl.warn("discarded-result", "it returns a new tensor and leaves this one as it is; assign the result")


class Framework:
    """Settings are class attributes. A mode is changed by writing it on the instance."""

    tensor = None  # The class of results.
    has_layers = True  # Code that imports it is model code, whose untyped parameters are likely tensors.
    promotions = {}  # Each dtype, from low to high, with the dtypes just above it.

    # The dtypes of Python numbers, and the device of a tensor made from them.
    default_int = "int64"
    default_float = "float32"
    default_complex = "complex64"
    default_text = tl.unknown()
    default_device = None

    weak_types = False  # A result of Python numbers and weak tensors alone is weak.
    zero_rank_yields = False  # A tensor of rank 0 gives way in promotion, though not to a Python number.
    scalar_axis = False  # A tensor of rank 0 has the axes 0 and -1.
    equal_product_dtypes = False  # Products and convolutions do not promote.
    skips_empty_vectors = False  # Concatenation ignores tensors of shape [0].
    checks_bounds = True  # A constant index past the end is a fault.
    negative_steps = True  # A slice may run backwards.
    integers_select_first = False  # An int index is applied before index arrays, instead of being one.
    byte_masks = False  # An index of dtype uint8 is a mask.
    listed_tensors_are_numbers = False  # In nested data, a tensor stands for its one element.
    float_contents = False  # Elementwise rules compute the contents of small float tensors too.

    accelerator = False  # A bool. Devices are compared as they are when it holds.
    grad_enabled = False
    autocast = None  # The dtype of products on devices of type `autocast_device`.
    autocast_device = None

    def convert(self, value):
        """A tensor for an operand that is no tensor of this framework."""
        return tl.nested(self, value)

    def invent(self, shape, kind):
        """An input for a function that nothing calls. `kind` is "float", "int", "bool", or "" for any."""
        dtypes = {"float": self.default_float, "int": self.default_int, "bool": "bool"}
        device = None if self.default_device is None else tl.unknown()
        return tl.tensor(self.tensor, shape, dtypes.get(kind, tl.unknown()), device=device)

    def promote(self, left, right):
        """The common dtype of two that differ."""
        common = tl.least_upper_bound(self.promotions, left, right)
        return tl.unknown() if common is None else common

    def promote_weak(self, strong, weak):
        """The common dtype when the operand that should give way is of a higher kind."""
        if tl.dtype_kind(strong) == "float":
            return complex_dtype(strong)
        return weak

    def floating(self, dtype):
        """What `sin` makes of a bool or integer dtype."""
        return self.default_float
