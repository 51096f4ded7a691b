"""Recurrent cells, and the layers that run them over [batch, steps, features]."""

import tensorls as tl
from tensorflow import nest as _nest

from .._core import KERAS as _K
from .._core import operand as _operand
from ..ops.nn import _slid
from ._base import BuiltIn as _BuiltIn


class _Cell(_BuiltIn):
    _hides_weights = True
    _states = 1

    def __init__(self, units, *arguments, **options):
        super().__init__(**options)
        self.units = self.output_size = units
        self.state_size = units if self._states == 1 else [units] * self._states

    def _make_weights(self, x):
        self._features = tl.size(x, -1)

    def call(self, inputs, states, training=False):
        x = self._input(inputs, 1)
        self._require_size(x, -1, self._features)
        output = self._output(tl.with_size(x, -1, tl.as_int(self.units)), x)
        for state in _nest.flatten(states):
            tl.same_size(tl.size(_operand(state), -1), self.units, "the state has size {}, but the cell has {} units")
        return output, [tl.like(output) for _ in range(self._states)] if _nest.is_nested(states) else output


class SimpleRNNCell(_Cell): ...
class GRUCell(_Cell): ...
class LSTMCell(_Cell): _states = 2


class StackedRNNCells(_BuiltIn):
    def __init__(self, cells, **options):
        super().__init__(**options)
        self.cells = cells

    def call(self, inputs, states, training=False):
        return tl.unknown()


class RNN(_BuiltIn):
    _hides_weights = True

    def __init__(self, cell, return_sequences=False, return_state=False, go_backwards=False, *arguments, **options):
        super().__init__(**options)
        self.cell, self.return_sequences, self.return_state = cell, return_sequences, return_state

    def _step(self, x):
        """The output of one step and the states after it."""
        if tl.is_unknown(self.cell) or not hasattr(self.cell, "state_size") or isinstance(self.cell, StackedRNNCells):
            return self._output((tl.size(x, 0), tl.some_size()), x), tl.some_items(tl.unknown())
        states = [self._output((tl.size(x, 0), tl.as_int(size)), x) for size in _nest.flatten(self.cell.state_size)]
        output, states = self.cell(x, states)
        return _operand(output), _nest.flatten(states)

    def _sequences(self, sequences):
        return self._input(sequences, 3)

    def call(self, sequences, initial_state=None, mask=None, training=False, **options):
        if not tl.is_unknown(sequences) and _nest.is_nested(sequences):
            return tl.unknown()
        x = self._sequences(sequences)
        output, states = self._step(tl.like(x, shape=tl.without_axis(x, 1)))
        for given, state in zip(() if initial_state is None else _nest.flatten(initial_state), states):
            tl.same_size(tl.size(_operand(given), -1), tl.size(state, -1), "the initial state has size {} instead of {}")
        if self.return_sequences:
            output = tl.like(output, shape=tl.with_axis(output, 1, tl.size(x, 1)))
        return (output, *states) if self.return_state else output


class _OfCell(RNN):
    def __init__(self, units, *arguments, return_sequences=False, return_state=False, **options):
        super().__init__(self._cell(units, dtype=options.get("dtype")), return_sequences, return_state, **options)
        self.units = units

    def _sequences(self, sequences):
        return self._input(sequences, 3, 3)


class SimpleRNN(_OfCell): _cell = SimpleRNNCell
class GRU(_OfCell): _cell = GRUCell
class LSTM(_OfCell): _cell = LSTMCell


class _ConvLSTM(RNN):
    def __init__(self, filters, kernel_size, strides=1, padding="valid", data_format=None, dilation_rate=1, *arguments,
                 return_sequences=False, return_state=False, **options):
        super().__init__(None, return_sequences, return_state, **options)
        self._window = kernel_size, strides, padding, data_format, dilation_rate, filters

    def _sequences(self, sequences):
        return self._input(sequences, self.rank + 3, self.rank + 3)

    def _step(self, x):
        output = self._output(_slid(x, self.rank, *self._window), x)
        return output, (tl.like(output), tl.like(output))


class ConvLSTM1D(_ConvLSTM): rank = 1
class ConvLSTM2D(_ConvLSTM): rank = 2
class ConvLSTM3D(_ConvLSTM): rank = 3


class Bidirectional(_BuiltIn):
    _hides_weights = True

    def __init__(self, layer, merge_mode="concat", weights=None, backward_layer=None, **options):
        super().__init__(**options)
        self.forward_layer, self.merge_mode = layer, merge_mode
        self.backward_layer = layer if backward_layer is None else backward_layer

    def call(self, sequences, initial_state=None, mask=None, training=None):
        ahead, behind = self.forward_layer(sequences), self.backward_layer(sequences)
        if tl.is_unknown(ahead) or tl.is_unknown(behind):
            return tl.unknown()
        ahead, behind = _nest.flatten(ahead), _nest.flatten(behind)
        outputs = [ahead[0], behind[0]]
        if self.merge_mode is not None:
            outputs = [tl.concatenate(_K, outputs, -1) if self.merge_mode == "concat" else ahead[0]]
        outputs += ahead[1:] + behind[1:]
        return outputs[0] if len(outputs) == 1 else tuple(outputs)
