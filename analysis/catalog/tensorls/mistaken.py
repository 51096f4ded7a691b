"""Reports a plain Python value that is used as if it were a tensor."""

import tensorls as tl

_TENSOR_MEMBERS = (
    "shape",
    "size",
    "dim",
    "ndim",
    "dtype",
    "device",
    "to",
    "cuda",
    "cpu",
    "float",
    "long",
    "numpy",
    "detach",
    "item",
    "view",
    "reshape",
    "permute",
    "transpose",
    "squeeze",
    "unsqueeze",
    "flatten",
    "contiguous",
    "sum",
    "mean",
    "max",
    "argmax",
    "backward",
    "astype",
    "data",
    "T",
)


def missing_member(value, name):
    # Comparing unknown numbers gives a bool, though one of them may have been a tensor.
    may_be_mask = isinstance(value, bool) and not tl.is_constant(value)
    if name in _TENSOR_MEMBERS and tl.called_by_user() and not tl.inputs_invented() and not may_be_mask:
        tl.fail(
            "unknown-member",
            "{} is a {}, not a tensor, so it has no member {}",
            value,
            type(value).__name__,
            name,
        )
    raise AttributeError(name)


class _Nothing:
    source = None  # The last call whose None was kept as if it were a result.


_NOTHING = _Nothing()


def kept_nothing(source):
    if tl.called_by_user():
        _NOTHING.source = source


def misused_none(value, use):
    """A None may stand for what unseen code sets later, so it is reported only after a suspect call."""
    if tl.certainly(_NOTHING.source is not None) and tl.called_by_user() and not tl.caller_invented():
        tl.fail("member-misuse", "this is None, not a tensor; note that {} returns nothing", _NOTHING.source)


def missing_member_of_none(value, name):
    if name in _TENSOR_MEMBERS:
        misused_none(value, name)
    raise AttributeError(name)


def refuse_float_index(value):
    if tl.called_by_user() and not tl.inputs_invented():
        tl.fail("invalid-argument", "an index or a count must be an int, but {} is a float; use // or int()", value)


def refuse_state_dict(value, use):
    if type(value).__name__ == "OrderedDict" and tl.called_by_user() and not tl.caller_invented():
        tl.fail("member-misuse", "this is a dict, not a module; a state dict goes into model.load_state_dict()")


def missing_member_of_ordered_dict(value, name):
    if name in ("eval", "train", "to", "cuda", "parameters", "state_dict", "load_state_dict"):
        refuse_state_dict(value, name)
    return missing_member(value, name)


class Lacking:
    """A member that people expect of a class, and that the real one certainly lacks. An instance may still set it."""

    def __init__(self, message):
        self._message = message

    def __get__(self, instance, owner=None):
        if instance is not None and not tl.caller_invented():
            tl.fail("unknown-member", self._message)
        raise AttributeError(self._message)
