import tensorls as tl


def copy(x):
    if tl.is_unknown(x):
        return tl.unknown()
    return x.__copy__() if tl.certainly(hasattr(type(x), "__copy__")) else tl.shallow_copy(x)


@tl.forwards
def deepcopy(x, memo=None):
    return tl.deep_copy(x)


def replace(obj, /, **changes):
    return obj.__replace__(**changes)
