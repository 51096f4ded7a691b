"""The ways to spell a dtype in the NumPy family."""

import tensorls as tl

BITS = {
    "bool": 8, "uint8": 8, "int8": 8, "uint16": 16, "int16": 16, "uint32": 32, "int32": 32, "uint64": 64, "int64": 64,
    "float16": 16, "bfloat16": 16, "float32": 32, "float64": 64, "complex64": 64, "complex128": 128,
}

_SPELLINGS = {
    "?": "bool", "b1": "bool", "bool_": "bool",
    "B": "uint8", "u1": "uint8", "ubyte": "uint8", "b": "int8", "i1": "int8", "byte": "int8",
    "H": "uint16", "u2": "uint16", "ushort": "uint16", "h": "int16", "i2": "int16", "short": "int16",
    "I": "uint32", "u4": "uint32", "uintc": "uint32", "i": "int32", "i4": "int32", "intc": "int32",
    "Q": "uint64", "u8": "uint64", "uint": "uint64", "uintp": "uint64",
    "q": "int64", "i8": "int64", "int": "int64", "int_": "int64", "intp": "int64", "long": "int64", "l": "int64",
    "e": "float16", "f2": "float16", "half": "float16", "f": "float32", "f4": "float32", "single": "float32",
    "d": "float64", "f8": "float64", "float": "float64", "double": "float64",
    "F": "complex64", "c8": "complex64", "D": "complex128", "c16": "complex128", "complex": "complex128",
}


def dtype_name(spec):
    """Unknown for all that is no plain number: text, dates, objects and records."""
    if tl.is_unknown(spec):
        return spec
    if isinstance(spec, str):
        if not tl.is_constant(spec):
            return tl.unknown()
        return spec if spec in BITS else _SPELLINGS.get(spec.lstrip("<=|"), tl.unknown())
    if spec is float or spec is int or spec is bool or spec is complex:
        return dtype_name(spec.__name__)
    return getattr(spec, "__dtype__", tl.unknown())


def item_size(dtype):
    return tl.some_size() if tl.is_unknown(dtype) else BITS.get(dtype, tl.some_size()) // 8


def some_number(dtype):
    """A Python number of this dtype's kind."""
    kind = tl.dtype_kind(dtype)
    if tl.is_unknown(kind) or kind == "other":
        return tl.unknown()
    if kind == "float":
        return tl.some_float()
    if kind == "int":
        return tl.some_int()
    return tl.some_bool() if kind == "bool" else tl.some_complex()
