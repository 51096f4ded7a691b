"""Reads the tensors of any framework in the words that tensorls uses."""

import re

DEVICE_ROLES = {}  # Devices that stand in for others.


def is_tensor(value):
    return not isinstance(value, type) and hasattr(type(value), "shape") and hasattr(value, "dtype")


def shape_of(tensor):
    """Sizes are ints, or None where the framework itself does not know."""
    return [None if size is None or not str(size).isdigit() else int(size) for size in tensor.shape]


def dtype_of(tensor):
    name = getattr(tensor.dtype, "name", None) or str(tensor.dtype)
    name = name.rpartition(".")[2].lower()
    name = re.sub(r"^fp(?=\d)", "float", name).replace("bf16", "bfloat16")
    return re.sub(r"^(str|bytes|void)\d+$", r"\1", name)


def device_of(tensor):
    """None for the frameworks whose devices tensorls leaves out."""
    device = getattr(tensor, "device", None)
    return DEVICE_ROLES.get(str(device), str(device)) if type(device).__module__ == "torch" else None


def same_device(shown, real):
    return real is None or shown.removesuffix(":0") == real.removesuffix(":0")
