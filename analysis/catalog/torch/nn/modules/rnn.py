import tensorls as tl
from tensorls.tracing import note_effect
from torch._core import TORCH, product_dtype, result, tensor
from torch._plumbing import do_nothing

from .._weights import new_weight
from ..functional._checks import (
    as_time_major,
    name_axes,
    require_choice,
    require_probability,
    require_setting,
    require_shape,
)
from ..utils.rnn import PackedSequence, packed_batch_size
from .module import Module

_GATES = {"LSTM": 4, "GRU": 3, "RNN_TANH": 1, "RNN_RELU": 1}


def _require_features(input, features):
    size = tl.size(input, -1)
    tl.same_size(size, features, "the input {} has {} features, but input_size is {}", input, size, features)


def _step(input, hx, shapes, weight):
    """Checks the given states against `shapes`, and returns the new ones: a pair for an LSTM."""
    given = () if hx is None else _given_states(hx, len(shapes))
    for state, shape, name in zip(given, shapes, ("the hidden state", "the cell state")):
        require_shape(state, shape, name)
    dtype = product_dtype(input, weight, *given)
    if TORCH.autocast is not None:
        dtype = tl.unknown()
    states = tuple(result(shape, dtype, input, weight, *given, contiguous=True) for shape in shapes)
    return states if len(states) == 2 else states[0]


def _given_states(hx, count):
    if count == 1:
        return (tensor(hx),)
    if tl.is_tensor(hx):
        tl.require(
            tl.size(hx, 0) >= 2, "invalid-argument", "an LSTM takes a pair (h, c) as its state, not {}", hx
        )
    return tensor(hx[0]), tensor(hx[1])


class RNNBase(Module):
    def __init__(
        self,
        mode,
        input_size,
        hidden_size,
        num_layers=1,
        bias=True,
        batch_first=False,
        dropout=0.0,
        bidirectional=False,
        proj_size=0,
        device=None,
        dtype=None,
    ):
        require_probability(dropout)
        require_setting(not isinstance(bias, float), "bias must be a bool, not {}", bias)
        require_setting(hidden_size > 0 and num_layers > 0, "hidden_size and num_layers must be positive")
        require_setting(
            0 <= proj_size < hidden_size, "proj_size must be less than hidden_size, and not negative"
        )
        require_setting(proj_size == 0 or mode == "LSTM", "only an LSTM takes proj_size")
        self.mode = mode
        self.input_size = tl.as_int(input_size, "input_size")
        self.hidden_size = tl.as_int(hidden_size, "hidden_size")
        self.num_layers = tl.as_int(num_layers, "num_layers")
        self.bias = bias
        self.batch_first = batch_first
        self.dropout = dropout
        self.bidirectional = bidirectional
        self.proj_size = proj_size
        self._takes_any_member = not tl.is_constant((num_layers, bidirectional))
        for layer in range(1 if self._takes_any_member else num_layers):
            for suffix in ("", "_reverse") if tl.certainly(bidirectional) else ("",):
                self._add_weights("_l" + str(layer) + suffix, layer, device, dtype)

    def _add_weights(self, ending, layer, device, dtype):
        rows = _GATES[self.mode] * self.hidden_size
        shapes = {
            "weight_ih": (rows, self.input_size if layer == 0 else self._directions() * self._width()),
            "weight_hh": (rows, self._width()),
        }
        if tl.possibly(self.bias):
            shapes.update(bias_ih=(rows,), bias_hh=(rows,))
        if tl.certainly(self.proj_size > 0):
            shapes.update(weight_hr=(self.proj_size, self.hidden_size))
        for name, shape in shapes.items():
            setattr(self, name + ending, new_weight(shape, device, dtype))

    def _directions(self):
        return 2 if self.bidirectional else 1

    def _width(self):
        return self.proj_size if self.proj_size > 0 else self.hidden_size

    reset_parameters = flatten_parameters = check_input = check_hidden_size = check_forward_args = do_nothing
    all_weights = permute_hidden = get_expected_hidden_size = get_expected_cell_size = tl.unknown()

    def _run(self, input, hx, batch):
        _require_features(input, self.input_size)
        leading = (self._directions() * self.num_layers,) + batch
        shapes = (leading + (self._width(),),) + (
            (leading + (self.hidden_size,),) if self.mode == "LSTM" else ()
        )
        state = _step(input, hx, shapes, self.weight_ih_l0)
        last = state[0] if self.mode == "LSTM" else state
        return tl.like(
            last, shape=tl.shape(input)[:-1] + (self._directions() * self._width(),), contiguous=None
        ), state

    def forward(self, input, hx=None):
        note_effect("rnn")
        if tl.is_unknown(input):
            output, state = self._run(tensor(input), hx, tl.shape(tl.unknown()))
            return tl.either(output, PackedSequence(output, tl.unknown(), tl.unknown(), tl.unknown())), state
        if isinstance(input, PackedSequence):
            output, state = self._run(input.data, hx, (packed_batch_size(input),))
            return input._replace(data=output), state
        input = tensor(input)
        shape = tl.require_rank(input, 2, 3)
        if not tl.is_exact(shape):
            return self._run(input, hx, tl.shape(tl.unknown()))
        name_axes(input, ("B", "T", "F") if self.batch_first else ("T", "B", "F"))
        time = 1 if self.batch_first and len(shape) == 3 else 0
        if tl.certainly(shape[time] == 0):
            tl.fail("shape-mismatch", "the sequence {} has no steps", input)
        output, state = self._run(input, hx, (shape[1 - time],) if len(shape) == 3 else ())
        return as_time_major(output) if time == 1 else output, state


class RNN(RNNBase):
    def __init__(
        self,
        input_size,
        hidden_size,
        num_layers=1,
        nonlinearity="tanh",
        bias=True,
        batch_first=False,
        dropout=0.0,
        bidirectional=False,
        device=None,
        dtype=None,
    ):
        require_choice(nonlinearity, "nonlinearity", ("tanh", "relu"))
        self.nonlinearity = nonlinearity
        RNNBase.__init__(
            self,
            "RNN_RELU" if tl.certainly(nonlinearity == "relu") else "RNN_TANH",
            input_size,
            hidden_size,
            num_layers,
            bias,
            batch_first,
            dropout,
            bidirectional,
            0,
            device,
            dtype,
        )


class LSTM(RNNBase):
    def __init__(self, *args, **kwargs):
        RNNBase.__init__(self, "LSTM", *args, **kwargs)


class GRU(RNNBase):
    def __init__(self, *args, **kwargs):
        RNNBase.__init__(self, "GRU", *args, **kwargs)


class RNNCellBase(Module):
    _states = 1

    def __init__(self, input_size, hidden_size, bias, num_chunks, device=None, dtype=None):
        self.input_size = tl.as_int(input_size, "input_size")
        self.hidden_size = tl.as_int(hidden_size, "hidden_size")
        self.bias = bias
        rows = num_chunks * self.hidden_size
        self.weight_ih = new_weight((rows, self.input_size), device, dtype)
        self.weight_hh = new_weight((rows, self.hidden_size), device, dtype)
        self.bias_ih = new_weight((rows,), device, dtype) if bias else None
        self.bias_hh = new_weight((rows,), device, dtype) if bias else None

    reset_parameters = do_nothing

    def forward(self, input, hx=None):
        input = tensor(input)
        shape = tl.require_rank(input, 1, 2)[:-1] + (self.hidden_size,)
        _require_features(input, self.input_size)
        return _step(input, hx, (shape,) * self._states, self.weight_ih)


class RNNCell(RNNCellBase):
    def __init__(self, input_size, hidden_size, bias=True, nonlinearity="tanh", device=None, dtype=None):
        RNNCellBase.__init__(self, input_size, hidden_size, bias, 1, device, dtype)
        self.nonlinearity = nonlinearity


class LSTMCell(RNNCellBase):
    _states = 2

    def __init__(self, input_size, hidden_size, bias=True, device=None, dtype=None):
        RNNCellBase.__init__(self, input_size, hidden_size, bias, 4, device, dtype)


class GRUCell(RNNCellBase):
    def __init__(self, input_size, hidden_size, bias=True, device=None, dtype=None):
        RNNCellBase.__init__(self, input_size, hidden_size, bias, 3, device, dtype)
