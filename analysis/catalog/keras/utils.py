import _inert
import tensorls as tl
from numpy._core import NUMPY as _NUMPY

set_random_seed = _inert.nothing
plot_model = _inert.unknown
get_file = _inert.some_str
register_keras_serializable = _inert.decorator_factory


def to_categorical(x, num_classes=None):
    from tensorflow._core import is_own

    classes = tl.some_size() if num_classes is None else tl.as_int(num_classes)
    if tl.is_unknown(x) or is_own(x):
        return tl.unknown()
    shape = tl.shape(_NUMPY.operand(x))
    if not tl.is_exact(shape):
        return _NUMPY.new(tl.shape(tl.unknown()) + (classes,), tl.unknown())
    return _NUMPY.new((shape[:-1] if len(shape) > 1 and shape[-1] == 1 else shape) + (classes,), "float64")


def pad_sequences(sequences, maxlen=None, dtype="int32", padding="pre", truncating="pre", value=0.0):
    rest = tl.shape(_NUMPY.operand(sequences[0]))[1:]
    return _NUMPY.new((len(sequences), tl.some_size() if maxlen is None else maxlen) + rest, _NUMPY.dtype_of(dtype))
