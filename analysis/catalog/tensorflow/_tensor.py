"""Tensors: few members, and operators that convert the other operand to their own dtype."""

import tensorls as tl
from tensorls.arrays.dtypes import some_number

from . import _autograph, _core, _slicing, dtypes, linalg, math
from ._shapes import require_fit, static_shape

_UNDESCRIBED = ("OVERLOADABLE_OPERATORS", "backing_device", "consumers", "eval", "experimental_ref", "graph", "is_packed",
                "op", "ref", "value_index")
# Ragged and sparse tensors pass through many operations, and are not told apart from dense ones.
_COMPOSITE = ("bounding_shape", "dense_shape", "flat_values", "indices", "merge_dims", "nested_row_lengths", "nested_row_splits",
              "nrows", "ragged_rank", "row_lengths", "row_splits", "to_list", "to_sparse", "to_tensor", "value_rowids", "values",
              "with_flat_values", "with_values")
_HABITS = {
    "astype": "tf.cast(x, dtype)", "to": "tf.cast(x, dtype)", "float": "tf.cast(x, tf.float32)",
    "long": "tf.cast(x, tf.int64)", "T": "tf.transpose(x)", "permute": "tf.transpose(x, perm)",
    "view": "tf.reshape(x, shape)", "flatten": "tf.reshape(x, [-1])", "ravel": "tf.reshape(x, [-1])",
    "unsqueeze": "tf.expand_dims(x, axis)", "item": "x.numpy().item()", "tolist": "x.numpy().tolist()",
    "detach": "tf.stop_gradient(x)", "clone": "tf.identity(x)", "copy": "tf.identity(x)", "dim": "x.ndim",
    "numel": "tf.size(x)", "std": "tf.math.reduce_std(x)", "var": "tf.math.reduce_variance(x)",
    "clip": "tf.clip_by_value(x, low, high)", "dot": "tf.tensordot(x, y, 1)", "assign": "a tf.Variable",
    "assign_add": "a tf.Variable", "assign_sub": "a tf.Variable", "backward": "tf.GradientTape",
}
_REDUCTIONS = ("sum", "mean", "min", "max", "prod", "all", "any")
_FUNCTIONS = ("reshape", "transpose", "squeeze", "argmax", "argmin", "abs", "exp", "sqrt", "round", "size", "cumsum")


class _Behaviour:
    numpy = False  # Whether NumPy's methods and promotion have been switched on.


BEHAVIOUR = _Behaviour()


def _defers_to(other):
    return tl.is_tensor(other) and hasattr(type(other), "_takes_over_operators")


def _operators(name):
    def apply(x, y):
        if tl.possibly(BEHAVIOUR.numpy):
            return _core.new(tl.broadcast(_core.convert(x), _core.convert(y)), tl.unknown(), x, y)
        return getattr(math, name)(x, y)

    def direct(self, other):
        return NotImplemented if _defers_to(other) else apply(self, other)

    def reflected(self, other):
        return apply(other, self)

    return direct, reflected


def _equality(equal):
    def method(self, other):
        if not tl.is_unknown(other) and other is None:
            return not equal
        x, y = _core.alike(self, other)
        # Shapes that do not broadcast give a scalar.
        for left, right in zip(tl.shape(x)[::-1], tl.shape(y)[::-1]) if tl.is_constant((tl.shape(x), tl.shape(y))) else ():
            if left != right and left != 1 and right != 1:
                return _core.new((), "bool", x, y)
        return tl.elementwise(_core.TF, "bool", x, y)

    return method


def is_traced(x):
    return tl.certainly(tl.field(x, "traced"))


def require_eager(x, what):
    # A functional model is not replayed, so what its layers kept may only seem symbolic afterwards.
    if tl.certainly(_core.MODE.graph) and is_traced(_core.convert(x)):
        tl.fail("eager-only", "{} needs a value, but this tensor is symbolic while a graph is traced; "
                "use TensorFlow operations or tf.py_function", what)


class Operators:
    """What tensors and variables have in common."""

    __layout__ = "tensor"
    __complete__ = True
    __array_priority__ = 100

    __add__, __radd__ = _operators("_add")
    __sub__, __rsub__ = _operators("subtract")
    __mul__, __rmul__ = _operators("_times")
    __truediv__, __rtruediv__ = _operators("truediv")
    __floordiv__, __rfloordiv__ = _operators("floordiv")
    __mod__, __rmod__ = _operators("floormod")
    __pow__, __rpow__ = _operators("pow")
    __and__, __rand__ = _operators("_bitwise")
    __or__, __ror__ = _operators("_bitwise")
    __xor__, __rxor__ = _operators("_bitwise")
    __lt__, __gt__ = _operators("less")
    __le__, __ge__ = _operators("less_equal")
    __eq__, __ne__ = _equality(True), _equality(False)

    def __matmul__(self, other):
        return NotImplemented if _defers_to(other) else linalg.matmul(self, other)

    def __rmatmul__(self, other):
        return linalg.matmul(_core.alike(other, self)[0], self)

    def __neg__(self):
        return math.negative(self)

    def __abs__(self):
        return math.abs(self)

    def __invert__(self):
        return tl.elementwise(_core.TF, "same", self, accepts="bool int")

    def __getitem__(self, key):
        return _slicing.item(_core.convert(self), key)

    def __setitem__(self, key, value):
        tl.fail("member-misuse", "a tensor cannot be changed; use tf.tensor_scatter_nd_update, or `v[i].assign(x)` on a variable")

    def __iter__(self):
        x = _core.convert(self)
        tl.require_rank(x, 1, None, "a tensor that is iterated")
        if is_traced(x) and not tl.certainly(tl.size(x, 0) <= 8 and tl.field(x, "contents") is not None):
            _autograph.join_graph()
            return tl.generator(tl.some_items(_core.shaped(x, tl.shape(x)[1:]), tl.size(x, 0)))
        return tl.generator(tl.unstack(_core.TF, x, 0))

    def __bool__(self):
        tl.require(tl.numel(self) <= 1, "ambiguous-truth", "{} has no single truth; use tf.reduce_any or tf.reduce_all", self)
        if not is_traced(self):
            return self._number() != 0
        _autograph.join_graph()
        return tl.some_bool()

    def _number(self):
        known = tl.field(self, "contents")
        return known if not tl.is_unknown(known) and isinstance(known, int) else some_number(self)

    def _python_number(self, kind):
        # AutoGraph turns the conversion into a cast.
        if is_traced(self):
            return dtypes.cast(self, "float32" if kind is float else "int32") if tl.certainly(_core.MODE.autograph) else tl.unknown()
        tl.require(tl.numel(self) == 1, "shape-mismatch", "only a single element can become a number, not {}", self)
        return kind(self._number())

    def __int__(self):
        return self._python_number(int)

    def __float__(self):
        return self._python_number(float)

    def __index__(self):
        return tl.as_int(self)

    def __array__(self, dtype=None, copy=None):
        from numpy._core import NUMPY

        require_eager(self, "NumPy")
        if tl.certainly(tl.dtype(self) == "string"):
            return tl.unknown()
        return tl.like(NUMPY.new(tl.shape(self), tl.dtype(self)), contents=tl.field(self, "contents"))

    def numpy(self):
        require_eager(self, "numpy()")
        return self.__array__()

    def get_shape(self):
        return static_shape(self)

    def set_shape(self, shape):
        tl.update(self, shape=require_fit(self, shape), contents=tl.field(self, "contents"))

    @property
    def shape(self):
        return static_shape(self)

    @property
    def dtype(self):
        return dtypes.as_dtype(tl.dtype(self))

    @property
    def device(self):
        return tl.some_str()

    @property
    def name(self):
        return tl.some_str()

    def __missing_member__(self, name):
        if name in _UNDESCRIBED + _COMPOSITE or name.startswith("_") or tl.possibly(BEHAVIOUR.numpy):
            return tl.unknown()
        if name in _REDUCTIONS or name in _FUNCTIONS:
            prefix = "reduce_" if name in _REDUCTIONS else ""
            tl.fail("unknown-member", "a TensorFlow tensor has no '{}'; use tf.{}(x)", name, prefix + name)
        if name in _HABITS:
            tl.fail("unknown-member", "a TensorFlow tensor has no '{}'; use {}", name, _HABITS[name])
        members = [member for cls in type(self).__mro__ for member, _ in tl.slots(cls) if not member.startswith("_")]
        nearest = tl.nearest(name, members)
        if nearest is not None:
            tl.fail("unknown-member", "a TensorFlow tensor has no '{}'; did you mean '{}'?", name, nearest)
        tl.fail("unknown-member", "a TensorFlow tensor has no '{}'", name)


class Tensor(Operators):
    __module__ = "tensorflow"
    __complete__ = True

    def __tf_tensor__(self, dtype=None, name=None):
        return self

    def __len__(self):
        return tl.require_rank(self, 1, None, "a tensor that has a length")[0]

    @property
    def ndim(self):
        return tl.rank(self)

    def cpu(self):
        return self

    def gpu(self, gpu_index=0):
        return self
