"""The types of the values in a graph, with their subtype test and their join."""

import tensorls as tl

from . import dtypes
from ._core import Tensor, convert
from ._shapes import TensorShape, opened, require_fit, static_shape


class TypeSpec:
    """A subclass gives `_join`, the least type above two of its instances or None, and `_key`."""

    def most_specific_common_supertype(self, others):
        joined = self
        for other in others:
            joined = joined._join(other) if joined is not None and type(other) is type(self) else None
        return joined

    def is_subtype_of(self, other):
        return type(other) is type(self) and self._join(other) == other

    def __eq__(self, other):
        return type(other) is type(self) and all([a == b for a, b in zip(self._key(), other._key())])

    def __ne__(self, other):
        return not self == other


class TensorSpec(TypeSpec):
    def __init__(self, shape, dtype=dtypes.float32, name=None):
        self.shape, self.dtype, self.name = TensorShape(shape), dtypes.as_dtype(dtype), name

    @classmethod
    def from_tensor(cls, tensor, name=None):
        return cls(static_shape(tensor), tl.dtype(tensor), name)

    @classmethod
    def from_spec(cls, spec, name=None):
        return cls(spec.shape, spec.dtype, name or spec.name)

    def is_compatible_with(self, spec_or_tensor):
        return self.dtype == spec_or_tensor.dtype and self.shape.is_compatible_with(spec_or_tensor.shape)

    def is_subtype_of(self, other):
        return (isinstance(other, TensorSpec) and self.dtype == other.dtype and self.shape.is_subtype_of(other.shape)
                and (not self.name or self.name == other.name))

    def _key(self):
        return self.shape, self.dtype, self.name

    def _join(self, other):
        if self.dtype != other.dtype or self.name != other.name:
            return None
        return TensorSpec(self.shape.most_specific_compatible_shape(other.shape), self.dtype, self.name)

    def _placeholder(self):
        return tl.tensor(Tensor, opened(self.shape), tl.dtype(self.dtype), traced=True)

    def _accept(self, value, name):
        value = convert(value, tl.dtype(self.dtype))
        require_fit(value, self.shape, name)
        return value


class TensorArraySpec(TypeSpec):
    """Unlike TensorFlow's own, this join widens the element shape, so the subtype test looks at it too."""

    def __init__(self, element_shape=None, dtype=dtypes.float32, dynamic_size=False, infer_shape=True):
        self._element_shape, self._dtype = TensorShape(element_shape), dtypes.as_dtype(dtype)
        self._dynamic_size, self._infer_shape = dynamic_size, infer_shape

    def _key(self):
        return self._element_shape, self._dtype, self._dynamic_size, self._infer_shape

    def _join(self, other):
        if self._dtype != other._dtype or self._dynamic_size != other._dynamic_size:
            return None
        return TensorArraySpec(self._element_shape.most_specific_compatible_shape(other._element_shape), self._dtype,
                               self._dynamic_size, self._infer_shape and other._infer_shape)


def placeholder(spec):
    return spec._placeholder() if not tl.is_unknown(spec) and isinstance(spec, TensorSpec) else tl.unknown()


def type_spec_from_value(value):
    return TensorSpec.from_tensor(value) if tl.is_tensor(value) else tl.unknown()
