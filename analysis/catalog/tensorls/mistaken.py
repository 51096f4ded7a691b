"""Reports a plain Python value that is used as if it were a tensor."""

import tensorls as tl

_TENSOR_MEMBERS = (
    "shape",
    "size",
    "dim",
    "ndim",
    "dtype",
    "device",
    "to",
    "cuda",
    "cpu",
    "float",
    "long",
    "numpy",
    "detach",
    "item",
    "view",
    "reshape",
    "permute",
    "transpose",
    "squeeze",
    "unsqueeze",
    "flatten",
    "contiguous",
    "sum",
    "mean",
    "max",
    "argmax",
    "backward",
    "astype",
    "data",
    "T",
)


def missing_member(value, name):
    # Comparing unknown numbers gives a bool, though one of them may have been a tensor.
    may_be_mask = isinstance(value, bool) and not tl.is_constant(value)
    if name in _TENSOR_MEMBERS and tl.called_by_user() and not tl.inputs_invented() and not may_be_mask:
        tl.fail(
            "unknown-member",
            "{} is a {}, not a tensor, so it has no member {}",
            value,
            type(value).__name__,
            name,
        )
    raise AttributeError(name)
