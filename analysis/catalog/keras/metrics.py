import _inert
import tensorls as tl
from tensorflow._core import dtype_of as _dtype_of
from tensorflow._core import new as _new

from ._core import SETTINGS as _SETTINGS
from ._core import Variable as _Variable
from .losses import (binary_crossentropy, categorical_crossentropy, mean_absolute_error, mean_squared_error,
                     sparse_categorical_crossentropy)


class Metric:
    def __init__(self, dtype=None, name=None):
        self.dtype = _dtype_of(dtype, _SETTINGS.floatx)
        self.name = tl.some_str() if name is None else name

    def add_variable(self, shape, initializer, dtype=None, aggregation="sum", name=None):
        return _Variable(initializer, shape, dtype)

    def add_weight(self, shape=(), initializer=None, dtype=None, name=None):
        return _Variable(initializer, shape, dtype)

    reset_state = _inert.nothing

    def __call__(self, *args, **kwargs):
        self.update_state(*args, **kwargs)
        return self.result()


class _Scalar(Metric):
    def __init__(self, *arguments, dtype=None, name=None, **options):
        is_plain = len(arguments) < 2 and "thresholds" not in options and all([isinstance(a, str) for a in arguments])
        super().__init__(dtype if is_plain else tl.unknown(), name)
        self._shape = () if is_plain else tl.unknown()

    update_state = _inert.unknown

    def result(self):
        return _new(self._shape, self.dtype)


class Mean(_Scalar): ...
class Sum(_Scalar): ...
class Accuracy(_Scalar): ...
class BinaryAccuracy(_Scalar): ...
class CategoricalAccuracy(_Scalar): ...
class SparseCategoricalAccuracy(_Scalar): ...
class TopKCategoricalAccuracy(_Scalar): ...
class SparseTopKCategoricalAccuracy(_Scalar): ...
class AUC(_Scalar): ...
class Precision(_Scalar): ...
class Recall(_Scalar): ...
class MeanSquaredError(_Scalar): ...
class MeanAbsoluteError(_Scalar): ...
class RootMeanSquaredError(_Scalar): ...
class BinaryCrossentropy(_Scalar): ...
class CategoricalCrossentropy(_Scalar): ...
class SparseCategoricalCrossentropy(_Scalar): ...
