import tensorls as tl
from tensorls.tracing import note_effect


def copy(x):
    if tl.is_unknown(x):
        return tl.unknown()
    if tl.is_tensor(x):
        note_effect("copy", x)
    return x.__copy__() if tl.certainly(hasattr(type(x), "__copy__")) else tl.shallow_copy(x)


@tl.forwards
def deepcopy(x, memo=None):
    note_effect("copy", x)
    return tl.deep_copy(x)


def replace(obj, /, **changes):
    return obj.__replace__(**changes)
