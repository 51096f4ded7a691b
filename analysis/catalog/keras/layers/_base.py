"""What every layer does around its `call`: it converts the inputs, builds itself once and keeps a graph symbolic."""

import _inert
import tensorls as tl
from tensorflow import nest
from tensorflow._core import MODE, dtype_of
from tensorflow._function import mode
from tensorflow._shapes import opened, static_sizes

from .._core import SETTINGS, KerasTensor, Variable, as_symbolic, holds_symbolic, new_weight, operand
from ..metrics import Metric
from ..mixed_precision import _policy_of


def Input(shape=None, batch_size=None, dtype=None, sparse=None, ragged=None, batch_shape=None, name=None, tensor=None,
          optional=False):
    if tensor is not None:
        return tensor if tl.is_tensor(tensor) else KerasTensor(tl.unknown(), tl.unknown())
    if batch_shape is None:
        if shape is None or not tl.is_unknown(shape) and isinstance(shape, int):
            tl.fail("invalid-argument", "the shape must be a tuple, as in (3,), not {}", shape)
        batch_shape = (tl.open_size("batch") if batch_size is None else batch_size,) + opened(shape)
    x = KerasTensor(batch_shape, dtype_of(dtype, SETTINGS.floatx))
    x.name = tl.some_str() if name is None else name
    return x


class InputSpec:
    __init__ = _inert.nothing


def shapes_of(structure):
    return nest._map(lambda x: tuple(static_sizes(x)) if tl.is_tensor(x) else tl.unknown() if tl.is_unknown(x) else None, structure)


def _parameter_names(function):
    return [parameter[0] for parameter in tl.parameters(function)]


class _Calls:
    training = None  # What the enclosing layer was told.


CALLS = _Calls()


class Layer:
    __module__ = "keras.layers"
    built = False
    supports_masking = False
    trainable = autocast = True
    input_spec = None
    _own_weights = ()
    _input_shape = None
    _hides_weights = False

    def __init__(self, *, activity_regularizer=None, trainable=True, dtype=None, autocast=True, name=None, input_shape=None,
                 input_dim=None, **options):
        self.name = tl.some_str() if name is None else name
        self.trainable, self.autocast, self.dtype_policy = trainable, autocast, _policy_of(dtype)
        self._input_shape = input_shape if input_dim is None else (input_dim,)

    compute_dtype = property(lambda self: self.dtype_policy.compute_dtype)
    dtype = variable_dtype = property(lambda self: self.dtype_policy.variable_dtype)

    def add_weight(self, *args, **options):
        weight = new_weight(args, options, self.dtype)
        self._own_weights += (weight,)
        return weight

    add_variable = add_weight

    def build(self, input_shape=None):
        pass

    def _prepared(self, value):
        if not tl.is_tensor(value):
            return nest._map(self._prepared, value) if tl.certainly(nest.is_nested(value)) else value
        x = operand(value)
        if tl.certainly(tl.dtype(x) == self.compute_dtype):
            return x
        kind = tl.dtype_kind(x)
        if tl.is_unknown(kind):
            return tl.like(x, dtype=tl.unknown())
        return operand(x, self.compute_dtype) if self.autocast and kind == "float" else x

    def _build_for(self, args, kwargs):
        names = _parameter_names(type(self).build)[1:]
        if len(names) <= 1:
            self.build(*[shapes_of(args[0] if args else tl.unknown()) for _ in names])
        else:
            given = dict(zip(_parameter_names(type(self).call)[1:], args), **kwargs)
            self.build(**{name: shapes_of(given.get(name.removesuffix("_shape"))) for name in names if name.endswith("_shape")})
        self.built = True

    def _run(self, args, kwargs):
        if not self.built:
            with mode(False, retracing=MODE.retracing):
                self._build_for(args, kwargs)
        if "training" not in kwargs and CALLS.training is None:
            return self.call(*args, **kwargs)
        outer = CALLS.training
        training = kwargs.pop("training", None)
        CALLS.training = outer if training is None else training
        if "training" in _parameter_names(type(self).call)[1 + len(args):] and CALLS.training is not None:
            kwargs["training"] = CALLS.training
        result = self.call(*args, **kwargs)
        CALLS.training = outer
        return result

    @tl.forwards
    def __call__(self, *args, **kwargs):
        symbolic = holds_symbolic(args)
        prepared = tl.map_items(self._prepared, args)
        if kwargs:
            symbolic = symbolic or holds_symbolic(kwargs.values())
            kwargs = {name: self._prepared(value) for name, value in kwargs.items()}
        if not symbolic:
            return self._run(prepared, kwargs)
        with mode(True, autograph=False, retracing=MODE.retracing):
            result = as_symbolic(self._run(prepared, kwargs))
        self.input, self.output = args[0] if args else tl.unknown(), result
        return result

    def compute_output_shape(self, *shapes, **named):
        return tl.unknown()

    def _sublayers(self):
        """None if some attribute may be a layer that the analysis has lost."""
        found = []
        for name, value in tl.slots(self):
            for leaf in () if name in ("input", "output", "_own_weights") else nest.flatten(value):
                if tl.is_unknown(leaf) or isinstance(leaf, Metric):
                    return None
                if isinstance(leaf, Layer) and not any([leaf is other for other in found]):
                    found.append(leaf)
                if tl.is_tensor(leaf) and hasattr(leaf, "trainable") and not any([leaf is own for own in self._own_weights]):
                    return None
        return found

    def _weights(self, wanted):
        inner = None if self._hides_weights else self._sublayers()
        if inner is None:
            return list(tl.some_items(tl.tensor(Variable, tl.unknown(), tl.unknown())))
        if not self.trainable and wanted is not None:
            return [] if wanted else self._weights(None)
        own = [weight for weight in self._own_weights if wanted is None or weight.trainable == wanted]
        return own + [weight for layer in inner for weight in layer._weights(wanted)]

    weights = property(lambda self: self._weights(None))
    trainable_weights = trainable_variables = property(lambda self: self._weights(True))
    non_trainable_weights = property(lambda self: self._weights(False))
    losses = property(lambda self: list(tl.some_items(operand(tl.unknown()))))

    def get_weights(self):
        return [weight.numpy() for weight in self.weights]

    def get_config(self):
        return dict(tl.unknown())

    add_loss = set_weights = _inert.nothing
    count_params = _inert.some_size


class InputLayer(Layer):
    def __init__(self, shape=None, batch_size=None, dtype=None, sparse=None, ragged=None, batch_shape=None,
                 input_tensor=None, optional=False, name=None, input_shape=None, **options):
        super().__init__(name=name)
        self.output = Input(input_shape if shape is None else shape, batch_size, dtype, batch_shape=batch_shape, tensor=input_tensor)


class BuiltIn(Layer):
    """A layer of Keras itself. It makes its weights from the first tensor that it sees, which keeps their sizes."""

    def _build_for(self, args, kwargs):
        if type(self).build is not BuiltIn.build:
            super()._build_for(args, kwargs)

    def build(self, input_shape=None, *others, **named):
        if input_shape is not None and not nest.is_nested(input_shape[0]):
            self._settle(opened(input_shape))

    def _settle(self, x):
        if not self.built:
            self._make_weights(x)
            self.built = True

    def _make_weights(self, x):
        pass

    def _input(self, inputs, lowest=0, highest=None):
        x = operand(inputs)
        shape = tl.require_rank(x, lowest, highest)
        self._settle(shape)
        return x if tl.is_exact(tl.shape(x)) else tl.like(x, shape=shape)

    def _output(self, shape, x):
        return tl.like(x, shape=shape, dtype=tl.unknown() if tl.certainly(tl.dtype_kind(x) == "complex") else self.compute_dtype)

    def _require_size(self, x, axis, size):
        tl.same_size(tl.size(x, axis), size, "axis {} of the input {} must be {}, as when the layer was built", axis, x, size)

    def _closed(self, x, axis):
        size = tl.size(x, axis)
        tl.require(not tl.is_open(size), "shape-mismatch", "axis {} of the input is None, but the weights need its size", axis)
        return size
