import tensorls as tl
from tensorls.mistaken import Lacking

from .optimizer import Optimizer

# Habits from other frameworks and other algorithms. Any other keyword may belong to a newer release.
_MISTAKEN = ("learning_rate", "beta1", "beta2", "beta_1", "beta_2", "epsilon", "decay", "wd")


class _Algorithm(Optimizer):
    _mistaken = _MISTAKEN
    to = cuda = Lacking("an optimiser has no device; move the module before making it")

    @tl.forwards
    def __init__(self, params, *settings, **options):
        for name in self._mistaken:
            if tl.certainly(name in options):
                tl.fail("invalid-argument", "there is no parameter named {}", name)
        rate = options.get("lr", settings[0] if settings else None)
        if tl.is_constant(rate) and isinstance(rate, str):
            tl.fail("invalid-argument", "lr is the string '{}'; convert it with float()", rate)
        Optimizer.__init__(self, params, tl.unknown())


class SGD(_Algorithm):
    _mistaken = _MISTAKEN + ("betas", "eps")


class Adam(_Algorithm):
    _mistaken = _MISTAKEN + ("momentum", "nesterov")


class AdamW(Adam):
    pass


class ASGD(_Algorithm):
    pass


class Adadelta(_Algorithm):
    pass


class Adafactor(_Algorithm):
    pass


class Adagrad(_Algorithm):
    pass


class Adamax(_Algorithm):
    pass


class LBFGS(_Algorithm):
    pass


class Muon(_Algorithm):
    pass


class NAdam(_Algorithm):
    pass


class RAdam(_Algorithm):
    pass


class RMSprop(_Algorithm):
    pass


class Rprop(_Algorithm):
    pass


class SparseAdam(_Algorithm):
    pass
