"""The members of jax.Array beyond those that all NumPy-like arrays have."""

import numpy
import tensorls as tl
from numpy._core import NUMPY
from numpy._types import dtype_object
from tensorls.arrays.methods import ArrayMethods
from tensorls.framework import warn_discarded
from tensorls.shapes import any_shape, has_rank
from tensorls.tracing import is_traced, require_concrete, require_live

from . import _core, _keys

# What people bring along from other frameworks, and JAX's way to say it.
_HABITS = {
    "unsqueeze": "jnp.expand_dims(x, axis)", "permute": "x.transpose(...)", "dim": "x.ndim", "numel": "x.size",
    "to": "x.astype(dtype) or jax.device_put", "float": "x.astype(jnp.float32)", "long": "x.astype(jnp.int32)",
    "int": "x.astype(jnp.int32)", "bool": "x.astype(bool)", "clamp": "x.clip(...)", "abs": "jnp.abs(x)",
    "exp": "jnp.exp(x)", "log": "jnp.log(x)", "sqrt": "jnp.sqrt(x)", "pow": "x ** n", "t": "x.T",
    "softmax": "jax.nn.softmax(x)", "expand": "jnp.broadcast_to(x, shape)", "numpy": "np.asarray(x)",
    "cpu": "jax.device_get(x)", "cuda": "jax.device_put(x)", "detach": "jax.lax.stop_gradient(x)",
    "backward": "jax.grad", "grad": "jax.grad", "contiguous": "x itself", "append": "jnp.append(x, values)",
    "fill": "jnp.full_like(x, value)", "put": "x.at[index].set(value)", "resize": "jnp.resize(x, shape)",
}
_MEMBERS = (
    "T all any argmax argmin argpartition argsort astype at block_until_ready choose clip compress conj conjugate copy "
    "cumprod cumsum device devices diagonal dot dtype flatten imag item itemsize mT max mean min nbytes ndim nonzero prod "
    "ptp ravel real repeat reshape round searchsorted shape sharding size sort squeeze std sum swapaxes take tobytes "
    "tolist trace transpose var view weak_type"
).split()
# About buffers and placement, or only on tracers and keys.
_UNDESCRIBED = (
    "addressable_data addressable_shards aval batch_dim committed copy_to_host_async delete device device_buffer "
    "device_buffers devices flat format full_lower get_referent global_shards is_deleted is_fully_addressable "
    "is_fully_replicated is_ready layout on_device_size_in_bytes platform primal sharding tangent to_concrete_value "
    "traceback unsafe_buffer_pointer val vma"
).split()


def _checked_part(part):
    if tl.is_tensor(part):
        part = _core.JAX.operand(part)
        if tl.certainly(tl.dtype(part) == "bool") and tl.certainly(tl.rank(part) > 0):
            require_concrete(part, "the size of a selection", "keep the shape with jnp.where(mask, x, y)")
        return part
    if tl.is_unknown(part):
        return part
    if isinstance(part, slice):
        require_concrete(part, "the bound of a slice", "use jax.lax.dynamic_slice")
    return _core.JAX.convert_data(part) if isinstance(part, (list, tuple, range)) else part


def _checked_key(key):
    if tl.is_unknown(key) or tl.is_constant(key):
        return key
    if isinstance(key, list):
        tl.fail("invalid-argument", "a list is no index in JAX; convert it with jnp.array")
    return tl.map_items(_checked_part, key) if isinstance(key, tuple) else _checked_part(key)


class _Places:
    """`x.at[key]`."""

    __complete__ = True

    def __init__(self, array, key):
        self.array, self.index = array, key

    def get(self, **options):
        return self.array[self.index]

    def _written(self, values):
        x, values = self.array, _core.JAX.convert_data(values)
        picked = x[self.index]
        tl.broadcast_to(values, picked)
        return tl.like(_core.JAX.new(tl.shape(x), tl.dtype(x), picked, values), weak=tl.field(x, "weak"))

    def set(self, values, **options):
        written = self._written(values)
        if tl.result_is_discarded():
            warn_discarded()
        return written

    add = subtract = multiply = mul = power = min = max = set

    def divide(self, values, **options):
        written = self._written(values)
        if tl.result_is_discarded():
            warn_discarded()
        return _core.JAX.inexact(written)

    def apply(self, func, **options):
        return self._written(0)


class _At:
    def __init__(self, array):
        self.array = array

    def __getitem__(self, key):
        return _Places(self.array, key)

    def __setitem__(self, key, value):
        tl.fail("invalid-argument", "JAX arrays are immutable; write x = x.at[index].set(value)")


def _equality(plain, when_unrelated):
    def method(self, other):
        if tl.is_unknown(other):
            return plain(self, other)
        is_unrelated = other is None or isinstance(other, str) or tl.is_tensor(other) and not _core.is_array_like(other)
        return when_unrelated if is_unrelated else plain(self, other)

    return method


class Array(ArrayMethods):
    __complete__ = True
    __array_priority__ = 100

    def __class_getitem__(cls, parameters):
        return cls

    def __stands_for__(self, cls):
        """Under `grad` an array is a tracer too, though it has a value."""
        return cls.__name__ == "Tracer" and (is_traced(self) or tl.some_bool())

    def _functions(self):
        require_live(self)
        return _core.JAX

    def _defers_to(self, other):
        if tl.is_unknown(other) or tl.is_tensor(other) or other is None:
            return False
        return not isinstance(other, (int, float, complex, list, tuple)) and not hasattr(type(other), "__jax_array__")

    def __missing_member__(self, name):
        # What is computed from an unknown operand may really be some other library's array.
        if name in _UNDESCRIBED or name.startswith("_") or not has_rank(self) or tl.is_unknown(tl.dtype(self)):
            return tl.unknown()
        if tl.source_defines("jax/_src/basearray.pyi", "Array", name):
            return tl.unknown()
        if name in _HABITS:
            tl.fail("unknown-member", "a JAX array has no member {}; use {}", name, _HABITS[name])
        nearest = tl.nearest(name, _MEMBERS)
        if nearest is not None:
            tl.fail("unknown-member", "a JAX array has no member {}; did you mean {}?", name, nearest)
        tl.fail("unknown-member", "a JAX array has no member {}", name)

    @property
    def dtype(self):
        return dtype_object(tl.dtype(self))

    @property
    def weak_type(self):
        return tl.some_bool()

    @property
    def at(self):
        return _At(self)

    __eq__ = _equality(ArrayMethods.__eq__, False)
    __ne__ = _equality(ArrayMethods.__ne__, True)

    def __getitem__(self, key):
        if tl.certainly(isinstance(key, tuple)) and any(tl.map_items(lambda part: tl.certainly(part is False), key)):
            # Beside other indices, JAX shrinks a further axis for False.
            return _core.JAX.shaped(self, any_shape())
        return _keys.part_of(self, tl.index(_core.JAX, self, _checked_key(key)))

    def __setitem__(self, key, value):
        tl.fail("invalid-argument", "JAX arrays are immutable; write x = x.at[index].set(value)")

    def __iter__(self):
        return tl.generator(tl.map_items(lambda row: _keys.part_of(self, row), ArrayMethods.__iter__(self)))

    def __contains__(self, value):
        return bool(self.any())

    def __bool__(self):
        require_concrete(self, "if, while, and, or and not", "use jnp.where, jax.lax.cond, &, | or ~")
        return ArrayMethods.__bool__(self)

    def _number(self):
        require_concrete(self, "a Python number", "keep it an array, or make the argument static")
        return ArrayMethods._number(self)

    def __int__(self):
        tl.require_rank(self, 0, 0, "a Python number")
        return ArrayMethods.__int__(self)

    def __float__(self):
        tl.require_rank(self, 0, 0, "a Python number")
        return ArrayMethods.__float__(self)

    def __round__(self, ndigits=None):
        return self.astype(int) if ndigits is None else self.round(ndigits)

    def __format__(self, spec):
        if tl.is_constant(spec) and spec:
            require_concrete(self, "a format", "use jax.debug.print")
        return ArrayMethods.__format__(self, spec)

    def __hash__(self):
        tl.fail("invalid-argument", "{} is not hashable", self)

    def __array__(self, dtype=None, copy=None):
        array = tl.like(self, cls=numpy.ndarray, weak=False, traced=False, note=None)
        return array if dtype is None else NUMPY.astype(array, dtype)

    def tolist(self):
        require_concrete(self, "a Python list", "keep it an array")
        return self.__array__().tolist()

    def tobytes(self, order="C"):
        return tl.some_bytes()

    def block_until_ready(self):
        return self

    def to_device(self, device, *, stream=None):
        return self

    def clone(self):
        return tl.like(self)

    def flatten(self, order="C", *, out_sharding=None):
        if tl.result_is_discarded():
            warn_discarded()
        return _core.JAX.ravel(self)

    def ravel(self, order="C", *, out_sharding=None):
        return _core.JAX.ravel(self)

    def sum(self, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None, promote_integers=True):
        return _core.JAX.sum(self, axis, dtype, out, keepdims, initial, where, promote_integers)

    def prod(self, axis=None, dtype=None, out=None, keepdims=False, initial=None, where=None, promote_integers=True):
        return _core.JAX.prod(self, axis, dtype, out, keepdims, initial, where, promote_integers)

    def ptp(self, axis=None, out=None, keepdims=False):
        return _core.JAX.ptp(self, axis, out, keepdims)

    def choose(self, choices, out=None, mode="raise"):
        return _core.JAX.choose(self, choices, out)

    def take(self, indices, axis=None, out=None, mode=None, unique_indices=False, indices_are_sorted=False, fill_value=None):
        return _core.JAX.take(self, indices, axis, out)

    def sort(self, axis=-1, *, kind=None, order=None, stable=True, descending=False):
        if tl.result_is_discarded():
            warn_discarded()
        return _core.JAX.sort(self, axis)
