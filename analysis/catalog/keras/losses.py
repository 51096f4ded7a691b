"""Loss functions give one value for each sample, and the classes reduce them."""

import tensorls as tl
from tensorflow import nest as _nest

from . import losses as _self
from . import ops as _ops
from ._core import KERAS as _K
from ._core import operand as _operand
from .mixed_precision import _policy_of


def _same_rank(y_true, y_pred):
    """A last axis of size 1 that only one of them has is evened out."""
    y_true, y_pred = _operand(y_true), _operand(y_pred)
    if not tl.is_exact(tl.shape(y_true)) or not tl.is_exact(tl.shape(y_pred)):
        return _K.shaped(y_true, tl.unknown()), y_pred
    if tl.rank(y_true) == tl.rank(y_pred) + 1 and tl.certainly(tl.size(y_true, -1) == 1):
        return (y_true, _K.expand_dims(y_pred, -1)) if tl.rank(y_pred) == 1 else (_K.squeeze(y_true, -1), y_pred)
    if tl.rank(y_pred) == tl.rank(y_true) + 1 and tl.certainly(tl.size(y_pred, -1) == 1):
        return (_K.expand_dims(y_true, -1), y_pred) if tl.rank(y_true) == 1 else (y_true, _K.squeeze(y_pred, -1))
    return y_true, y_pred


def _averaged(y_true, y_pred, axis=-1):
    shape = tl.broadcast(_operand(y_true), _operand(y_pred))
    return _ops.mean(_K.shaped(_operand(y_pred), shape), axis)


def mean_squared_error(y_true, y_pred):
    return _averaged(*_same_rank(y_true, y_pred))


mean_absolute_error = mean_absolute_percentage_error = mean_squared_logarithmic_error = log_cosh = mean_squared_error
mse = MSE = mae = MAE = mape = MAPE = msle = MSLE = mean_squared_error


def huber(y_true, y_pred, delta=1.0):
    return mean_squared_error(y_true, y_pred)


def cosine_similarity(y_true, y_pred, axis=-1):
    return _averaged(*_same_rank(y_true, y_pred), axis)


def hinge(y_true, y_pred):
    return _averaged(y_true, y_pred)


squared_hinge = categorical_hinge = kl_divergence = kld = KLD = poisson = hinge


def binary_crossentropy(y_true, y_pred, from_logits=False, label_smoothing=0.0, axis=-1):
    return _ops.mean(_ops.binary_crossentropy(y_true, y_pred), axis)


def binary_focal_crossentropy(y_true, y_pred, apply_class_balancing=False, alpha=0.25, gamma=2.0, from_logits=False,
                              label_smoothing=0.0, axis=-1):
    return binary_crossentropy(y_true, y_pred, axis=axis)


def categorical_crossentropy(y_true, y_pred, from_logits=False, label_smoothing=0.0, axis=-1):
    return _ops.categorical_crossentropy(y_true, y_pred, axis=axis)


def categorical_focal_crossentropy(y_true, y_pred, alpha=0.25, gamma=2.0, from_logits=False, label_smoothing=0.0, axis=-1):
    return _averaged(y_true, y_pred, axis)


def sparse_categorical_crossentropy(y_true, y_pred, from_logits=False, ignore_class=None, axis=-1):
    return _ops.sparse_categorical_crossentropy(y_true, y_pred, axis=axis)


class Loss:
    def __init__(self, name=None, reduction="sum_over_batch_size", dtype=None):
        self.name, self.reduction, self.dtype = name, reduction, _policy_of(dtype).compute_dtype

    def __call__(self, y_true, y_pred, sample_weight=None):
        if tl.certainly(_nest.is_nested(y_pred)) and tl.is_tensor(_nest.flatten(y_pred)[0]):
            return tl.unknown()
        values = _operand(self.call(_operand(y_true, self.dtype), _operand(y_pred, self.dtype)))
        if self.reduction is None or self.reduction == "none":
            return values if sample_weight is None else _K.shaped(values, tl.unknown())
        return _K.shaped(values, ())


class _Wrapper(Loss):
    """`_positions` names the arguments that may be given by position."""

    _positions = ("reduction", "name", "dtype")

    def __init__(self, *arguments, **options):
        options = dict(zip(self._positions, arguments), **options)
        super().__init__(options.get("name"), options.get("reduction", "sum_over_batch_size"), options.get("dtype"))
        self._options = {"axis": options["axis"]} if "axis" in options else {}

    def call(self, y_true, y_pred):
        return type(self)._function(*_same_rank(y_true, y_pred), **self._options)


class _OfFunction(_Wrapper):
    def __init__(self, function):
        super().__init__()
        self._given = function

    def call(self, y_true, y_pred):
        return self._given(*_same_rank(y_true, y_pred))


class MeanSquaredError(_Wrapper): _function = mean_squared_error
class MeanAbsoluteError(_Wrapper): _function = mean_absolute_error
class MeanAbsolutePercentageError(_Wrapper): _function = mean_absolute_percentage_error
class MeanSquaredLogarithmicError(_Wrapper): _function = mean_squared_logarithmic_error
class LogCosh(_Wrapper): _function = log_cosh
class Hinge(_Wrapper): _function = hinge
class SquaredHinge(_Wrapper): _function = squared_hinge
class CategoricalHinge(_Wrapper): _function = categorical_hinge
class KLDivergence(_Wrapper): _function = kl_divergence
class Poisson(_Wrapper): _function = poisson


class Huber(_Wrapper):
    _function = huber
    _positions = ("delta", "reduction")


class CosineSimilarity(_Wrapper):
    _function = cosine_similarity
    _positions = ("axis", "reduction")


class BinaryCrossentropy(_Wrapper):
    _function = binary_crossentropy
    _positions = ("from_logits", "label_smoothing", "axis", "reduction")


class CategoricalCrossentropy(_Wrapper):
    _function = categorical_crossentropy
    _positions = ("from_logits", "label_smoothing", "axis", "reduction")


class SparseCategoricalCrossentropy(_Wrapper):
    _function = sparse_categorical_crossentropy
    _positions = ("from_logits", "ignore_class", "reduction", "axis")


class BinaryFocalCrossentropy(_Wrapper):
    _function = binary_focal_crossentropy
    _positions = ("apply_class_balancing", "alpha", "gamma", "from_logits", "label_smoothing", "axis", "reduction")


class CategoricalFocalCrossentropy(_Wrapper):
    _function = categorical_focal_crossentropy
    _positions = ("alpha", "gamma", "from_logits", "label_smoothing", "axis", "reduction")


def get(identifier):
    if tl.is_unknown(identifier) or not isinstance(identifier, str):
        return identifier
    found = getattr(_self, identifier, tl.unknown()) if tl.is_constant(identifier) else tl.unknown()
    return found() if not tl.is_unknown(found) and isinstance(found, type) else found
