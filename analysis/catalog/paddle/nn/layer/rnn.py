"""Recurrent layers. The batch comes first unless `time_major` is set."""

import tensorls as tl

from paddle._core import operand, resized
from paddle._shaping import concat

from .layers import Layer


class RNNCellBase(Layer):
    pass


class _Recurrent(Layer):
    def _start(self, input_size, hidden_size, proj_size=0):
        self.input_size, self.hidden_size, self._output_size = (
            input_size,
            hidden_size,
            proj_size or hidden_size,
        )
        self._weights = tl.unknown()  # So that the list of parameters stays open.

    def _steps(self, inputs, rank):
        inputs = operand(inputs)
        shape = tl.require_rank(inputs, rank)
        tl.same_size(
            shape[-1],
            self.input_size,
            "the input {} has {} features, but {} are expected",
            inputs,
            shape[-1],
            self.input_size,
        )
        tl.require_dtype(inputs, "float complex")
        return shape[:-1]

    def _state(self, inputs, leading):
        return resized(inputs, leading + (self._output_size,))


def _paired_state(self, inputs, leading):
    return resized(inputs, leading + (self._output_size,)), resized(inputs, leading + (self.hidden_size,))


class _Cell(_Recurrent, RNNCellBase):
    def __init__(self, input_size, hidden_size, *settings, proj_size=0, **options):
        self._start(
            input_size,
            hidden_size,
            settings[4] if len(settings) > 4 and isinstance(settings[4], int) else proj_size,
        )

    def forward(self, inputs, states=None):
        batch = self._steps(inputs, 2)
        return resized(inputs, batch + (self._output_size,)), self._state(inputs, batch)


class SimpleRNNCell(_Cell):
    pass


class GRUCell(_Cell):
    pass


class LSTMCell(_Cell):
    _state = _paired_state


class _Stack(_Recurrent):
    def __init__(
        self,
        input_size,
        hidden_size,
        num_layers=1,
        direction="forward",
        time_major=False,
        dropout=0.0,
        *settings,
        proj_size=0,
        **options,
    ):
        self._start(
            input_size,
            hidden_size,
            settings[4] if len(settings) > 4 and isinstance(settings[4], int) else proj_size,
        )
        for keyword in ("batch_first", "bidirectional"):
            if keyword in options:
                tl.fail(
                    "invalid-argument",
                    "there is no keyword argument '{}'; use time_major and direction",
                    keyword,
                )
        self.num_layers, self.time_major = num_layers, time_major
        self.num_directions = 1 if direction == "forward" else 2

    def forward(self, inputs, initial_states=None, sequence_length=None):
        steps = self._steps(inputs, 3)
        leading = (self.num_layers * self.num_directions, steps[1 if self.time_major else 0])
        return resized(inputs, steps + (self.num_directions * self._output_size,)), self._state(
            inputs, leading
        )


class SimpleRNN(_Stack):
    pass


class GRU(_Stack):
    pass


class LSTM(_Stack):
    _state = _paired_state


class RNN(Layer):
    def __init__(self, cell, is_reverse=False, time_major=False):
        self.cell, self.is_reverse, self.time_major = cell, is_reverse, time_major

    def forward(self, inputs, initial_states=None, sequence_length=None, **kwargs):
        if not tl.is_tensor(inputs):
            return tl.unknown(), tl.unknown()
        axis = 0 if self.time_major else 1
        output, state = self.cell(resized(inputs, tl.without_axis(inputs, axis)), initial_states, **kwargs)
        if not tl.is_tensor(output):
            return tl.unknown(), state
        return resized(output, tl.with_axis(output, axis, tl.size(inputs, axis))), state


class BiRNN(Layer):
    def __init__(self, cell_fw, cell_bw, time_major=False):
        self.cell_fw, self.cell_bw, self.time_major = cell_fw, cell_bw, time_major

    def forward(self, inputs, initial_states=None, sequence_length=None, **kwargs):
        states = (None, None) if initial_states is None else initial_states
        ahead, first = RNN(self.cell_fw, False, self.time_major)(inputs, states[0], **kwargs)
        back, second = RNN(self.cell_bw, True, self.time_major)(inputs, states[1], **kwargs)
        return concat([ahead, back], -1) if tl.is_tensor(ahead) else ahead, (first, second)
