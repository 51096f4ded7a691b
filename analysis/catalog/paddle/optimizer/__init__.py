import _inert
import tensorls as tl

from . import lr


class Optimizer:
    _parameters_at = 1  # Its position among the arguments.

    @tl.forwards
    def __init__(self, *settings, **options):
        for keyword, own in (("lr", "learning_rate"), ("params", "parameters")):
            if keyword in options and tl.certainly((tl.version("paddlepaddle") or "3.3") < "3.4"):
                tl.fail("invalid-argument", "there is no keyword argument '{}'; use {}", keyword, own)
        if settings and tl.certainly(isinstance(settings[0], (list, tuple))):
            tl.fail("invalid-argument", "the learning rate comes first; pass the parameters as `parameters=`")
        parameters = (
            settings[self._parameters_at]
            if len(settings) > self._parameters_at
            else options.get("parameters")
        )
        if tl.is_tensor(parameters):
            tl.fail("invalid-argument", "expected a list of parameters, but got {}", parameters)

    @tl.forwards
    def step(self, closure=None):
        return None if closure is None else closure()

    clear_grad = clear_gradients = set_lr = set_lr_scheduler = set_state_dict = _inert.nothing
    minimize = state_dict = _inert.unknown
    get_lr = _inert.some_float


class SGD(Optimizer):
    _parameters_at = 1


class Momentum(Optimizer):
    _parameters_at = 2


class Adam(Optimizer):
    _parameters_at = 4


class AdamW(Optimizer):
    _parameters_at = 4


class Adamax(Optimizer):
    _parameters_at = 4


class RAdam(Optimizer):
    _parameters_at = 4


class NAdam(Optimizer):
    _parameters_at = 5


class Adagrad(Optimizer):
    _parameters_at = 2


class Adadelta(Optimizer):
    _parameters_at = 3


class RMSProp(Optimizer):
    _parameters_at = 5


class ASGD(Optimizer):
    _parameters_at = 2


class Rprop(Optimizer):
    _parameters_at = 2


class Lamb(Optimizer):
    _parameters_at = 5


class LBFGS(Optimizer):
    _parameters_at = 7
