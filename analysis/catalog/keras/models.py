"""Models: subclassed, functional and sequential."""

import _inert
import tensorls as tl
from tensorflow import nest as _nest
from tensorflow._function import concrete as _concrete
from tensorls.tracing import open_pairs as _open_pairs

from ._core import KerasTensor as _KerasTensor
from ._core import operand as _operand
from ._training import Trainer as _Trainer
from .layers._base import Input as _Input
from .layers._base import InputLayer as _InputLayer
from .layers._base import Layer as _Layer
from .layers._base import shapes_of as _shapes_of

load_model = clone_model = _inert.unknown


def _adjusted(value, formal):
    """A model casts its input, and adds or drops a last axis of size 1."""
    if not tl.is_tensor(formal):
        return _operand(value)
    x, wanted = _operand(value, tl.dtype(formal)), tl.shape(formal)
    if not tl.is_exact(tl.shape(x)) or not tl.is_exact(wanted):
        return x
    if tl.rank(x) == len(wanted) + 1 and tl.possibly(tl.size(x, -1) == 1):
        return tl.like(x, shape=tl.shape(x)[:-1])
    if tl.rank(x) == len(wanted) - 1 and tl.possibly(wanted[-1] == 1):
        return tl.like(x, shape=tl.shape(x) + (1,))
    tl.require(tl.rank(x) == len(wanted), "rank-mismatch", "the model takes {}, but got {}", formal, x)
    return x


def _require_sizes(x, formal):
    if tl.is_tensor(formal) and tl.is_exact(tl.shape(x)) and tl.is_exact(tl.shape(formal)):
        for size, wanted in zip(tl.shape(x)[1:], tl.shape(formal)[1:]):
            if not tl.is_open(wanted) and not tl.is_open(size):
                tl.same_size(size, wanted, "the model takes {}, but got {}", formal, x)


class Model(_Trainer, _Layer):
    __module__ = "keras"
    _graph = None  # The inputs and outputs of a functional model.

    def __init__(self, inputs=None, outputs=None, name=None, **options):
        _Layer.__init__(self, name=name, **options)
        if inputs is not None and outputs is not None:
            is_single = not tl.is_unknown(outputs) and isinstance(outputs, (tuple, list)) and tl.certainly(len(outputs) == 1)
            self._set_graph(inputs, outputs[0] if is_single else outputs)
            self._hides_weights = self.built = True
            self.autocast = False

    def _set_graph(self, inputs, outputs):
        self._graph = inputs, outputs
        self.input, self.output = inputs, outputs

    inputs = property(lambda self: _nest.flatten(self.input))
    outputs = property(lambda self: _nest.flatten(self.output))
    input_shape = property(lambda self: _shapes_of(self.input))
    output_shape = property(lambda self: _shapes_of(self.output))

    @property
    def layers(self):
        found = None if self._hides_weights else self._sublayers()
        return list(tl.some_items(tl.unknown())) if found is None else found

    def _matched(self, inputs):
        """The tensors given for each input, or None if they cannot be told apart."""
        formal = self._graph[0]
        if tl.is_unknown(inputs) or tl.is_unknown(formal):
            return None
        if isinstance(inputs, dict):
            names = sorted(formal) if isinstance(formal, dict) else [x.name for x in _nest.flatten(formal)]
            if not tl.is_constant(tuple(names)):
                return None
            given = [inputs.get(name) for name in names]
        elif isinstance(formal, dict):
            return None
        else:
            given = _nest.flatten(inputs)
        if not tl.is_exact(given) or not all([tl.is_tensor(x) for x in given]):
            return None
        count = len(_nest.flatten(formal))
        tl.require(len(given) == count, "invalid-argument", "the model takes {} inputs, but got {}", count, len(given))
        return given

    def call(self, inputs, training=None, mask=None):
        if self._graph is None:
            return tl.unknown()
        formal, given = _nest.flatten(self._graph[0]), self._matched(inputs)
        if given is None:
            given = [tl.like(x, shape=tl.map_items(lambda size: tl.some_size() if tl.is_open(size) else size, tl.shape(x)))
                     for x in formal]
        else:
            given = [_adjusted(x, wanted) for x, wanted in zip(given, formal)]
            for x, wanted in zip(given, formal):
                _require_sizes(x, wanted)
        outputs = _nest._map(lambda x: _operand(x) if tl.is_tensor(x) else x, self._graph[1])
        # A batch size that was fixed in the input is not enforced.
        if not all([tl.is_open(tl.size(x, 0)) or tl.certainly(tl.size(x, 0) == tl.size(y, 0)) for x, y in zip(formal, given)]):
            return _nest._map(lambda x: tl.like(x, shape=tl.unknown(), traced=False), outputs)
        return _concrete(outputs, *_open_pairs(formal, given))

    summary = save = save_weights = load_weights = export = _inert.nothing
    get_layer = _inert.unknown


Functional = Model


class Sequential(Model):
    __module__ = "keras"

    def __init__(self, layers=None, trainable=True, name=None):
        super().__init__(name=name, trainable=trainable)
        self._layers, self.autocast = [], False
        for layer in () if layers is None else layers:
            self.add(layer)

    def add(self, layer, rebuild=True):
        if tl.is_tensor(layer) or not tl.is_unknown(layer) and isinstance(layer, _InputLayer):
            start = layer if tl.is_tensor(layer) else layer.output
            return self._set_graph(start, start)
        if self._graph is None and not self._layers and not tl.is_unknown(layer) and isinstance(layer, _Layer):
            if layer._input_shape is not None:
                self.add(_Input(layer._input_shape))
        self._layers.append(layer)
        if self._graph is not None:
            self._set_graph(self._graph[0], layer(self._graph[1]))

    def pop(self, rebuild=True):
        if self._graph is not None:
            self._set_graph(self._graph[0], tl.unknown())
        return self._layers.pop()

    layers = property(lambda self: list(self._layers))

    def _sublayers(self):
        return None if any([tl.is_unknown(layer) for layer in self._layers]) else self._layers

    def _build_for(self, args, kwargs):
        self.built = True

    def build(self, input_shape=None):
        if self._graph is None and input_shape is not None:
            start = _KerasTensor(input_shape)
            self._set_graph(start, self(start))

    def call(self, inputs, training=None, mask=None):
        if self._graph is not None and tl.is_tensor(inputs):
            inputs = _adjusted(inputs, self._graph[0])
        elif tl.is_tensor(inputs) and tl.certainly(tl.dtype_kind(inputs) in ("int", "bool")):
            # Whether they are cast depends on how the model comes to be built.
            inputs = tl.like(inputs, dtype=tl.unknown())
        for layer in self._layers:
            inputs = layer(inputs)
        return inputs
