"""Initializers change values alone."""

import _inert


class Initializer:
    __init__ = __call__ = _inert.nothing


class Assign(Initializer):
    pass


class Bilinear(Initializer):
    pass


class Constant(Initializer):
    pass


class Dirac(Initializer):
    pass


class KaimingNormal(Initializer):
    pass


class KaimingUniform(Initializer):
    pass


class Normal(Initializer):
    pass


class Orthogonal(Initializer):
    pass


class TruncatedNormal(Initializer):
    pass


class Uniform(Initializer):
    pass


class XavierNormal(Initializer):
    pass


class XavierUniform(Initializer):
    pass


calculate_gain = _inert.some_float
set_global_initializer = _inert.nothing
