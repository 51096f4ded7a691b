import tensorls as tl
from tensorls.layers.containers import EntryMapping, EntrySequence
from tensorls.shapes import is_sequence

from paddle._parameter import EagerParamBase

from .layers import Layer, require_layer


class _Container(Layer):
    __complete__ = True
    _entry_type = Layer

    @tl.forwards
    def _admit(self, entry):
        require_layer(entry)
        return entry


class Sequential(EntrySequence, _Container):
    __complete__ = True

    @tl.forwards
    def __init__(self, *layers):
        if tl.certainly(len(layers) == 1 and isinstance(layers[0], dict)):
            layers = tuple(layers[0].items())
        elif not tl.certainly(len(layers) > 0 and is_sequence(layers[0])):
            self._start(layers)
            return
        self._start(())
        for pair in layers:
            tl.require(
                len(pair) == 2,
                "invalid-argument",
                "expected layers or (name, layer) pairs, but got {}; unpack a list with *",
                pair,
            )
            self.add_module(pair[0], pair[1])

    def __getitem__(self, index):
        if tl.certainly(isinstance(index, str)):
            return dict(self._named_entries())[index]
        return EntrySequence.__getitem__(self, index)

    def _slice(self, index):
        return self.__class__(*self._entries[index])

    @tl.forwards
    def forward(self, input):
        for layer in self._entries:
            input = layer(input)
        return input


class LayerList(EntrySequence, _Container):
    __complete__ = True

    @tl.aliases(modules="sublayers")
    def __init__(self, sublayers=None):
        self._start(() if sublayers is None else sublayers)

    @tl.forwards
    def forward(self, *args, **kwargs):
        tl.fail("member-misuse", "a LayerList cannot be called: loop over it, or use nn.Sequential")


class LayerDict(EntryMapping, _Container):
    __complete__ = True

    @tl.aliases(modules="sublayers")
    def __init__(self, sublayers=None):
        self._start(sublayers)


class _Parameters(Layer):
    _entry_type = EagerParamBase

    @tl.forwards
    def _admit(self, entry):
        return entry

    @tl.forwards
    def add_parameter(self, name, parameter):
        self.add_module(name, parameter)
        return parameter


class ParameterList(EntrySequence, _Parameters):
    @tl.aliases(values="parameters")
    def __init__(self, parameters=None):
        self._start(() if parameters is None else parameters)


class ParameterDict(EntryMapping, _Parameters):
    def __init__(self, parameters=None):
        self._start(parameters)


class DataParallel(Layer):
    @tl.forwards
    def __init__(self, layers, *settings, **options):
        self._layers = layers

    @tl.forwards
    def forward(self, *inputs, **kwargs):
        return self._layers(*inputs, **kwargs)


ModuleList = LayerList
ModuleDict = LayerDict
