import builtins


class tuple(builtins.tuple):
    """A tuple that is known to be a shape. Under this name, its type is the plain `tuple`."""

    __module__ = "builtins"
    __layout__ = "shape"
