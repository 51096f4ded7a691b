import _inert


class LRScheduler:
    __init__ = step = set_state_dict = _inert.nothing
    __call__ = get_lr = _inert.some_float


class CosineAnnealingDecay(LRScheduler):
    pass


class CosineAnnealingWarmRestarts(LRScheduler):
    pass


class CyclicLR(LRScheduler):
    pass


class ExponentialDecay(LRScheduler):
    pass


class InverseTimeDecay(LRScheduler):
    pass


class LambdaDecay(LRScheduler):
    pass


class LinearLR(LRScheduler):
    pass


class LinearWarmup(LRScheduler):
    pass


class MultiStepDecay(LRScheduler):
    pass


class MultiplicativeDecay(LRScheduler):
    pass


class NaturalExpDecay(LRScheduler):
    pass


class NoamDecay(LRScheduler):
    pass


class OneCycleLR(LRScheduler):
    pass


class PiecewiseDecay(LRScheduler):
    pass


class PolynomialDecay(LRScheduler):
    pass


class ReduceOnPlateau(LRScheduler):
    pass


class StepDecay(LRScheduler):
    pass
