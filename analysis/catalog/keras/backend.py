"""Settings, which `keras.config` has too."""

import _inert
import tensorls as tl
from tensorflow import math as _tf
from tensorflow._core import dtype_of as _dtype_of

from . import ops as _ops
from ._core import SETTINGS as _SETTINGS
from ._core import is_symbolic as _is_symbolic

clear_session = set_epsilon = _inert.nothing
get_uid = _inert.some_size
epsilon = _inert.some_float
name_scope = _inert.Context


def backend():
    return tl.assumed("tensorflow")


def floatx():
    return _SETTINGS.floatx


def set_floatx(value):
    _SETTINGS.floatx = value


def image_data_format():
    return _SETTINGS.data_format


def set_image_data_format(data_format):
    _SETTINGS.data_format = data_format


def is_keras_tensor(x):
    return tl.some_bool() if tl.is_unknown(x) else _is_symbolic(x)


def standardize_dtype(dtype):
    return _dtype_of(dtype, _SETTINGS.floatx)


# `tf.keras.backend` also has the functions of Keras 2.
abs, exp, log, sqrt, square, round, sigmoid, tanh = _tf.abs, _tf.exp, _tf.log, _tf.sqrt, _tf.square, _tf.round, _tf.sigmoid, _tf.tanh
maximum, minimum, equal, not_equal, greater, less = _tf.maximum, _tf.minimum, _tf.equal, _tf.not_equal, _tf.greater, _tf.less
sum, mean, max, min = _ops.amax, _ops.mean, _ops.amax, _ops.amin
cast, softmax = _ops.cast, _ops.softmax


def clip(x, min_value, max_value):
    return _ops.clip(x, min_value, max_value)


def flatten(x):
    return _ops.ravel(x)
