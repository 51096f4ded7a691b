"""NumPy's settings for the shared array functions. A scalar is an array of rank 0."""

import tensorls as tl
from tensorls.arrays import ArrayFunctions
from tensorls.arrays.base import overwritten
from tensorls.arrays.dtypes import dtype_name
from tensorls.fourier import FROM_HALF
from tensorls.shapes import is_sequence
from tensorls.tracing import TRACE, require_concrete

from . import _ndarray


def is_at_least(major, minor):
    """Whether the installed release is this one or later. Without one, the latest is assumed."""
    version = tl.version("numpy")
    if version is None:
        return True
    parts = version.split(".")
    return (int(parts[0]), int(parts[1])) >= (major, minor)


_KIND_ORDER = {"bool": 0, "int": 1, "float": 2, "complex": 3}


def _widest_leaf(data):
    if isinstance(data, (tuple, list)):
        return tl.promote(NUMPY, "bool", *tl.map_items(_widest_leaf, data))
    return tl.dtype(NUMPY.operand(data))


class _NumPy(ArrayFunctions):
    has_layers = False
    tensor = _ndarray.ndarray
    promotions = {
        "bool": ("uint8", "int8"),
        "uint8": ("uint16", "int16", "float16"),
        "int8": ("int16", "float16"),
        "uint16": ("uint32", "int32", "float32"),
        "int16": ("int32", "float32"),
        "uint32": ("uint64", "int64"),
        "int32": ("int64",),
        "uint64": ("float64",),
        "int64": ("float64",),
        "float16": ("float32",),
        "float32": ("float64", "complex64"),
        "float64": ("complex128",),
        "complex64": ("complex128",),
        "complex128": (),
    }
    default_float = "float64"
    default_complex = "complex128"
    zero_rank_yields = not is_at_least(2, 0)

    def convert(self, value):
        if isinstance(value, (int, float, complex, tuple, list, range)):
            return self._from_nested(value)
        if isinstance(value, (str, bytes)):
            return self.fresh((), tl.unknown())
        if hasattr(type(value), "__array__"):
            return value.__array__()
        if tl.is_tensor(value):
            return self.new(tl.shape(value), tl.dtype(value))
        return tl.unknown()

    def read(self, values):
        if tl.certainly(TRACE.active):
            require_concrete(values, "NumPy", "use the tracing framework's own function")

    # Many other functions, such as `sum` and `reshape`, leave a tracer to its own methods.
    def convert_data(self, data):
        self.read(data)
        return super().convert_data(data)

    def operands(self, values):
        self.read(values)
        return super().operands(values)

    def product(self, rule, a, b, *arguments, **options):
        self.read((a, b))
        return super().product(rule, a, b, *arguments, **options)

    def inexact(self, a):
        self.read(a)
        return super().inexact(a)

    def where(self, condition, x=..., y=..., **options):
        self.read((condition, x, y))
        return super().where(condition, x, y, **options)

    def _from_nested(self, data):
        made = tl.nested(self, data)
        if not isinstance(data, (tuple, list)):
            return made
        if tl.is_exact(data) and len(data) > 1 and tl.is_tensor(data[0]) and tl.is_tensor(data[-1]):
            tl.same_shape(data[0], data[-1])
        if tl.is_unknown(tl.dtype(made)) or tl.dtype(made) in ("float64", "int64", "bool"):
            return made
        # Among the items of a sequence, a Python number does not give way.
        return self.astype(made, tl.promote(self, made, _widest_leaf(data)))

    def dtype_of(self, spec, default=None):
        if tl.is_tensor(spec) and tl.certainly(tl.rank(spec) > 0):
            tl.fail("invalid-argument", "{} is no dtype; several arrays are passed as one list", spec)
        if not tl.is_unknown(spec) and isinstance(spec, int):
            tl.fail("invalid-argument", "{} is no dtype; a shape is written as one tuple", spec)
        if tl.certainly(type(spec).__module__ == "torch" and type(spec).__name__ == "dtype") and tl.called_by_user():
            tl.fail("invalid-argument", "the dtype must be NumPy's own, such as np.float32, not torch's")
        return default if spec is None else dtype_name(spec)

    def promote_weak(self, strong, weak):
        return self.complex_of(strong) if tl.dtype_kind(strong) == "float" else weak

    def floating(self, dtype):
        return self.promote(dtype, "float16")

    def interpolated(self, x, fractions):
        dtype = self.averaged(tl.dtype(x))
        if not tl.certainly(tl.dtype_kind(self.operand(fractions)) == "float"):
            return tl.dtype(x) if tl.certainly(tl.dtype_kind(x) == "float") else tl.unknown()
        if tl.certainly(dtype == "float64"):
            return dtype
        if not is_at_least(2, 5):
            return tl.unknown()
        return dtype if isinstance(fractions, float) else tl.promote(self, dtype, self.operand(fractions))

    def eigen_dtype(self, x):
        # Earlier releases give real results when no eigenvalue has an imaginary part.
        return self.complex_of(tl.dtype(x)) if is_at_least(2, 5) else tl.unknown()

    def _transform(self, a, sizes, axes, form, out):
        x = self.operand(a)
        if sizes is None and tl.certainly(len(tl.shape(x) if axes is None else tl.as_shape(axes, None)) == 0):
            return x
        if form == FROM_HALF and is_sequence(sizes) and sizes and tl.certainly(sizes[-1] == -1):
            sizes = (*sizes[:-1], tl.size(x, -1 if axes is None else axes[-1]))
        return super()._transform(x, sizes, axes, form, out)

    def wrap(self, value, source):
        if _ndarray.is_foreign(source) and not _ndarray.is_foreign(value) and hasattr(source, "__array_wrap__"):
            return source.__array_wrap__(value)
        return value

    def finish(self, value, out):
        if out is None:
            return value
        if isinstance(out, tuple):
            out = out[0]
        if not tl.is_tensor(out):
            return value if out is ... else tl.unknown()
        tl.broadcast_to(value, out)
        return overwritten(out)

    def store(self, target, value):
        if not tl.is_tensor(target):
            return self.finish(value, target)
        have, want = tl.dtype_kind(value), tl.dtype_kind(target)
        if tl.certainly(have != want) and tl.certainly(_KIND_ORDER.get(have, 0) > _KIND_ORDER.get(want, 3)):
            tl.fail("dtype-mismatch", "the result is {}, which cannot be stored in an array of {}",
                    tl.dtype(value), tl.dtype(target))
        return self.finish(value, target)


NUMPY = _NumPy()
