"""The dtype objects. Some names here hide builtins."""

import _inert
import tensorls as tl


class dtype:
    __module__ = "torch"
    __complete__ = True
    abbr = property(_inert.some_str)
    to_real = to_complex = _inert.unknown

    def __init__(self, name, itemsize):
        self.__dtype__ = name
        self.itemsize = itemsize
        self.is_floating_point = tl.dtype_kind(name) == "float"
        self.is_complex = tl.dtype_kind(name) == "complex"
        self.is_signed = name != "bool" and not name.startswith("uint")

    def __repr__(self):
        return "torch." + self.__dtype__

    __str__ = __repr__


bool = dtype("bool", 1)
uint8 = dtype("uint8", 1)
int8 = dtype("int8", 1)
int16 = dtype("int16", 2)
int32 = dtype("int32", 4)
int64 = dtype("int64", 8)
uint16 = dtype("uint16", 2)
uint32 = dtype("uint32", 4)
uint64 = dtype("uint64", 8)
float16 = dtype("float16", 2)
bfloat16 = dtype("bfloat16", 2)
float32 = dtype("float32", 4)
float64 = dtype("float64", 8)
complex32 = dtype("complex32", 4)
complex64 = dtype("complex64", 8)
complex128 = dtype("complex128", 16)
float8_e4m3fn = dtype("float8_e4m3fn", 1)
float8_e4m3fnuz = dtype("float8_e4m3fnuz", 1)
float8_e5m2 = dtype("float8_e5m2", 1)
float8_e5m2fnuz = dtype("float8_e5m2fnuz", 1)
qint8 = dtype("qint8", 1)
quint8 = dtype("quint8", 1)
qint32 = dtype("qint32", 4)

short = int16
int = int32
long = int64
half = float16
float = float32
double = float64
chalf = complex32
cfloat = complex64
cdouble = complex128

_BY_NAME = {
    "bool": bool,
    "uint8": uint8,
    "int8": int8,
    "int16": int16,
    "int32": int32,
    "int64": int64,
    "uint16": uint16,
    "uint32": uint32,
    "uint64": uint64,
    "float16": float16,
    "bfloat16": bfloat16,
    "float32": float32,
    "float64": float64,
    "complex32": complex32,
    "complex64": complex64,
    "complex128": complex128,
    "float8_e4m3fn": float8_e4m3fn,
    "float8_e4m3fnuz": float8_e4m3fnuz,
    "float8_e5m2": float8_e5m2,
    "float8_e5m2fnuz": float8_e5m2fnuz,
    "qint8": qint8,
    "quint8": quint8,
    "qint32": qint32,
}


def _named(name):
    return name if tl.is_unknown(name) else _BY_NAME.get(name, tl.unknown())
