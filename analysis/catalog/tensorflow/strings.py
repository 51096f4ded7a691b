"""The part of tf.strings that works element by element."""

from ._core import dtype_of, of_kind, retyped, rewritten


def lower(input, encoding="", name=None):
    return rewritten(of_kind(input, "string"))


upper = lower


def strip(input, name=None):
    return lower(input)


def regex_replace(input, pattern, rewrite, replace_global=True, name=None):
    return lower(input)


def length(input, unit="BYTE", name=None):
    return retyped(lower(input), "int32")


def to_number(input, out_type="float32", name=None):
    return retyped(lower(input), dtype_of(out_type))
