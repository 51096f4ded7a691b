"""JAX's settings for the shared array functions."""

import tensorls as tl
from tensorls.arrays.base import is_integral
from tensorls.arrays.dtypes import dtype_name
from tensorls.tracing import require_concrete, require_live

from . import _array
from ._functions import JaxFunctions

_NARROWED = {"float64": "float32", "int64": "int32", "uint64": "uint32", "complex128": "complex64"}


def static(value, purpose="a size"):
    require_concrete(value, purpose, "make the argument static, or work it out from shapes")
    return value


def shape_of(value):
    """The shape that an argument spells."""
    return tl.as_shape(static(value))


def is_array_like(value):
    """What JAX takes where it wants an array. A list is not among them."""
    if tl.is_tensor(value):
        return isinstance(value, _array.Array) or type(value).__module__.startswith("numpy")
    return isinstance(value, (int, float, complex))


def refuse(value):
    """Fails for what certainly is no array to JAX."""
    if tl.is_tensor(value):
        tl.fail("invalid-argument", "{} belongs to another framework; convert it with jnp.asarray", value)
    if isinstance(value, (list, tuple, range)):
        tl.fail("invalid-argument", "JAX takes no {} in place of an array; convert it with jnp.array", type(value).__name__)
    if value is None or isinstance(value, (str, dict)):
        tl.fail("invalid-argument", "needs an array, but got {}", value)


class _Jax(JaxFunctions):
    tensor = _array.Array
    promotions = {
        "bool": ("uint8", "int8"),
        "uint8": ("uint16", "int16"),
        "int8": ("int16",),
        "uint16": ("uint32", "int32"),
        "int16": ("int32",),
        "uint32": ("uint64", "int64"),
        "int32": ("int64",),
        "uint64": ("bfloat16", "float16"),
        "int64": ("bfloat16", "float16"),
        "bfloat16": ("float32",),
        "float16": ("float32",),
        "float32": ("float64", "complex64"),
        "float64": ("complex128",),
        "complex64": ("complex128",),
        "complex128": (),
    }
    default_int = "int32"
    weak_types = True
    checks_bounds = False
    x64 = False
    jit_disabled = False

    def enable_x64(self, enabled):
        self.x64 = enabled
        self.default_int = "int64" if enabled else "int32"
        self.default_float = "float64" if enabled else "float32"
        self.default_complex = "complex128" if enabled else "complex64"

    def canonical(self, dtype):
        """Without x64, JAX narrows every type of 64 bits."""
        return dtype if tl.is_unknown(dtype) or self.x64 else _NARROWED.get(dtype, dtype)

    def dtype_of(self, spec, default=None):
        if spec is None:
            return default
        if not tl.is_unknown(spec) and isinstance(spec, int):
            tl.fail("invalid-argument", "{} is no dtype; a shape is written as one tuple", spec)
        return self.canonical(tl.dtype(spec) if tl.is_tensor(spec) else dtype_name(spec))

    def convert(self, value):
        if not tl.is_tensor(value) and isinstance(value, (int, float, complex)):
            return tl.like(tl.nested(self, value), weak=not isinstance(value, bool))
        if is_array_like(value):
            return self._adopted(value)
        if hasattr(type(value), "__jax_array__"):
            return self.operand(value.__jax_array__())
        refuse(value)
        return tl.unknown()

    def operand(self, value):
        require_live(value)
        return tl.operand(self, value)

    def _adopted(self, x):
        return tl.like(x, cls=self.tensor, dtype=self.canonical(tl.dtype(x)), device=None, requires_grad=False, note=None)

    def convert_data(self, data):
        if tl.is_operand(self, data) or hasattr(type(data), "__jax_array__"):
            return self.operand(data)
        if isinstance(data, (list, tuple, range)):
            return self._adopted(tl.nested(self, data))
        if hasattr(type(data), "__array__"):
            return self.operand(data.__array__())
        return self._adopted(data) if tl.is_tensor(data) else self.operand(data)

    def promote(self, left, right):
        if "uint64" in (left, right) and tl.certainly(left.startswith("int") or right.startswith("int")):
            return self.default_float
        return self.canonical(super().promote(left, right))

    def promote_weak(self, strong, weak):
        return self.complex_of(strong) if tl.dtype_kind(strong) == "float" else weak

    def floating(self, dtype):
        return "float64" if dtype in ("int64", "uint64") else "float32"

    def averaged(self, dtype):
        integral = is_integral(dtype)
        return integral if tl.is_unknown(integral) else self.floating(dtype) if integral else dtype

    def widened(self, *operands):
        return self.averaged(tl.promote(self, *operands))

    def counting(self, dtype):
        return dtype if tl.is_unknown(dtype) else "int32" if dtype == "bool" else dtype

    def finish(self, value, out):
        if out is not None and not tl.is_unknown(out):
            tl.fail("invalid-argument", "JAX arrays are immutable, so there is no out; assign the result")
        return value

    def store(self, target, value):
        return self.finish(value, target)


JAX = _Jax()
