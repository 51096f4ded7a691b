"""Reports a plain Python value that is used as if it were a tensor."""

import tensorls as tl

_TENSOR_MEMBERS = (
    "shape", "size", "dim", "ndim", "dtype", "device", "to", "cuda", "cpu", "float", "long", "double", "half", "int",
    "bool", "type", "type_as", "numpy", "tolist", "detach", "clone", "item", "numel", "view", "view_as", "reshape",
    "permute", "transpose", "t", "squeeze", "unsqueeze", "flatten", "ravel", "contiguous", "expand", "expand_as",
    "repeat", "chunk", "gather", "sum", "mean", "std", "var", "norm", "max", "min", "argmax", "argmin", "argsort", "topk",
    "any", "all", "abs", "exp", "log", "pow", "sqrt", "clamp", "eq", "dot", "mm", "matmul", "softmax", "log_softmax",
    "sigmoid", "backward", "zero_", "grad", "requires_grad", "requires_grad_", "astype", "data", "T",
)


def missing_member(value, name):
    # Comparing unknown numbers gives a bool, though one of them may have been a tensor.
    may_be_mask = isinstance(value, bool) and not tl.is_constant(value)
    # A subclass's `__new__` may have added the member.
    is_plain = not isinstance(value, (int, float)) or type(value) in (bool, int, float)
    if name in _TENSOR_MEMBERS and is_plain and tl.called_by_user() and not tl.inputs_invented() and not may_be_mask:
        tl.fail(
            "unknown-member",
            "{} is {} {}, not a tensor, so it has no member {}",
            value,
            "an" if type(value).__name__ == "int" else "a",
            type(value).__name__,
            name,
        )
    raise AttributeError(name)


class _Nothing:
    source = None  # The last call whose None was kept as if it were a result.


_NOTHING = _Nothing()


def kept_nothing(source, why="returns nothing"):
    if tl.called_by_user():
        _NOTHING.source = source + " " + why


def forget_nothing():
    """Code that is not followed has run, and may have put something in place of a None."""
    _NOTHING.source = None


def misused_none(value, use):
    """A None may stand for what unseen code sets later, so it is reported only after a suspect call."""
    if tl.certainly(_NOTHING.source is not None) and _is_users_slip():
        tl.fail("member-misuse", "this is None, not a tensor; note that {}", _NOTHING.source)


def missing_member_of_none(value, name):
    if name in _TENSOR_MEMBERS:
        misused_none(value, name)
    raise AttributeError(name)


def refuse_float_index(value):
    if tl.called_by_user() and not tl.inputs_invented():
        tl.fail("invalid-argument", "an index or a count must be an int, but {} is a float; use // or int()", value)


def refuse_state_dict(value, use):
    if type(value).__name__ == "OrderedDict" and _is_users_slip():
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
        if hasattr(owner, "__getattr__"):
            return tl.unknown()
        if instance is not None and not tl.caller_invented():
            tl.fail("unknown-member", self._message)
        raise AttributeError(self._message)


def _is_users_slip():
    return tl.called_by_user() and not tl.caller_invented()


def refuse_number(sequence, other):
    """Arithmetic that an array would do on each element."""
    if tl.certainly(isinstance(other, (int, float))) and not tl.is_tensor(other) and _is_users_slip():
        tl.fail("invalid-argument", "{} is a {}, not a tensor, so it takes no arithmetic with {}",
                sequence, type(sequence).__name__, other)
    return NotImplemented


def refuse_sequence(primitive):
    """The reflected operator of a number, reached when the left operand has declined."""

    def method(number, other):
        if tl.certainly(isinstance(other, (list, tuple))):
            return refuse_number(other, number)
        return primitive(number, other)

    return method


def refuse_call_of_list(value, use):
    if use == "call" and _is_users_slip():
        tl.fail("member-misuse", "a list cannot be called; call each of its items")


def refuse_uncalled(method, other):
    if tl.is_tensor(method.__self__) and not tl.is_unknown(other) and _is_users_slip():
        tl.fail("member-misuse", "this is a method of {} that has not been called; add ()", method.__self__)
    return NotImplemented


def missing_member_of_method(method, name):
    if name in _TENSOR_MEMBERS:
        refuse_uncalled(method, name)
    raise AttributeError(name)
