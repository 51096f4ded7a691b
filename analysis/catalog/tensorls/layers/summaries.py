"""Where each framework keeps a layer's parameters and inner layers, for summaries and hovers."""

import tensorls as tl


class Parts:
    members = ()  # Pairs of a name and a value, which may be a layer, a weight or neither.
    weight_class = ()
    nests = False  # Lists, tuples and dicts among the members are searched too.
    is_pytree = False  # Only inexact arrays count, each as often as it is mentioned.
    is_plain = False  # No argument of its constructor can be a layer.
    is_whole = True  # The members lead to every weight.
    is_bounded = True  # Weights that are distinct here are distinct in the real layer.
    graph = None  # The inputs and outputs, if they are known without a call.
    layers_found_by = "members"  # Or "calls", or "graph".

    @staticmethod
    def starter(layer):
        return layer


def _is_plain(layer, package, *holders):
    module = type(layer).__module__
    return module.startswith(package) and module.rpartition(".")[2] not in holders


def _tie(model, target, source):
    if not tl.is_constant((target, source)) or any([mark in target + source for mark in "\\^$*+?()[]|"]):
        return False
    weight = model.get_submodule(source)
    if not tl.is_tensor(weight) or not tl.is_tensor(model.get_submodule(target)):
        return False
    path, _, name = target.rpartition(".")
    tl.object_setattr(model.get_submodule(path), name, weight)
    return True


def _tie_declared_weights(model):
    """Shapes do not depend on it, so analysis leaves out what transformers does here. Gives whether it could be done."""
    if not any([base.__module__ == "transformers.modeling_utils" for base in type(model).__mro__]):
        return True
    keys = getattr(model, "_tied_weights_keys", None)
    if tl.certainly(not keys):
        return True
    wanted = getattr(model.config, "tie_word_embeddings", False)
    if tl.certainly(not wanted):
        return True
    return tl.certainly(wanted and isinstance(keys, dict)) and all([_tie(model, *pair) for pair in keys.items()])


class TorchParts(Parts):
    def __init__(self, layer):
        from torch.nn import Parameter

        self.weight_class = Parameter
        self.is_bounded = _tie_declared_weights(layer)
        self.is_plain = _is_plain(layer, "torch.nn.modules.", "container", "transformer", "module")
        replaced = tl.read_slot(layer, "_reparametrized", ())
        self.is_whole = not replaced and not tl.read_slot(layer, "_takes_any_member", False) and type(layer).__module__ != "peft"
        self.members = [pair for pair in layer._members() if pair[0] not in replaced] if replaced else layer._members()


class PaddleParts(Parts):
    def __init__(self, layer):
        from paddle._parameter import EagerParamBase
        from paddle.nn.layer import transformer

        self.weight_class, self.members = EagerParamBase, layer._members()
        self.is_plain = _is_plain(layer, "paddle.nn.layer.", "container", "transformer", "rnn", "layers")
        # These are described by one layer that stands for all of theirs.
        if isinstance(layer, (transformer._Block, transformer.TransformerEncoder, transformer.TransformerDecoder)):
            self.members, self.is_whole = (), False


def _keras_has_all_weights(layer):
    from keras.layers._base import BuiltIn, Layer

    cls = type(layer)
    if cls.__module__ == "keras.layers._preprocessing":
        return cls.__name__ != "Normalization"
    if layer._hides_weights:
        return False
    return layer.built or cls.build is Layer.build or cls.build is BuiltIn.build and cls._make_weights is BuiltIn._make_weights


class KerasParts(Parts):
    nests = True

    def __init__(self, layer):
        from keras._core import Variable
        from keras.metrics import Metric
        from keras.models import Model, Sequential

        self.weight_class = Variable
        self.is_plain = _is_plain(layer, "keras.layers.", "_recurrent")
        self.graph = layer._graph if isinstance(layer, Model) else None
        ignored = ("input", "output", "_graph", "_layers", "_input_shape", "optimizer", "loss", "history")
        self.members = [pair for pair in tl.slots(layer) if pair[0] not in ignored]
        if isinstance(layer, Sequential):
            self.members.append(("", layer._layers))
        elif self.graph is not None:
            self.layers_found_by = "graph"
        else:
            self.is_whole = _keras_has_all_weights(layer)
        if any([tl.certainly(isinstance(pair[1], Metric)) for pair in self.members]):
            self.is_whole = False


class LinenParts(Parts):
    nests = True
    layers_found_by = "calls"

    def __init__(self, layer):
        from jax import Array

        self.weight_class, scope = Array, layer.scope
        self.is_whole = scope is not None and scope.path is not None
        if tl.certainly(self.is_whole):
            self.members = [("", scope._folder("params", False))]

    @staticmethod
    def starter(layer):
        from jax import random

        return tl.forwards(lambda *arguments, **keywords: layer.init(random.key(0), *arguments, **keywords))


class NnxParts(Parts):
    nests = True

    def __init__(self, layer):
        from flax.nnx import GRUCell, Param

        self.weight_class, self.members = Param, tl.slots(layer)
        self.is_whole = not isinstance(layer, GRUCell)


class EquinoxParts(Parts):
    nests = is_pytree = True

    def __init__(self, layer):
        from equinox import Module, nn
        from jax import Array
        from numpy import ndarray

        self.weight_class, self.members = (Array, ndarray), tl.slots(layer)
        if isinstance(layer, nn.MLP):  # An activation that has weights gets them for each unit.
            self.is_whole = not isinstance(layer.activation, Module) and not isinstance(layer.final_activation, Module)
        elif isinstance(layer, (nn.StatefulLayer, nn.GRUCell)):
            self.is_whole = isinstance(layer, nn.LSTMCell)
