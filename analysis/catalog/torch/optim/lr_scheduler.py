import tensorls as tl
from torch._plumbing import do_nothing
from torch.nn import Module


class LRScheduler:
    @tl.forwards
    def __init__(self, optimizer, *settings, **options):
        if tl.certainly(isinstance(optimizer, Module)):
            tl.fail("invalid-argument", "expected an optimiser, but got {}", optimizer)
        self.optimizer = optimizer
        self.last_epoch = tl.some_int()
        self.base_lrs = self.get_last_lr()

    step = do_nothing
    load_state_dict = do_nothing

    def get_last_lr(self):
        return list(tl.some_items(tl.some_float()))

    get_lr = get_last_lr

    def state_dict(self):
        return tl.unknown()


class ReduceLROnPlateau(LRScheduler):
    @tl.forwards
    def step(self, metrics, epoch=None):
        pass


class ChainedScheduler(LRScheduler):
    def __init__(self, schedulers, optimizer=None):
        LRScheduler.__init__(self, optimizer or schedulers[0].optimizer)


class _LRScheduler(LRScheduler):
    pass


class ConstantLR(LRScheduler):
    pass


class CosineAnnealingLR(LRScheduler):
    pass


class CosineAnnealingWarmRestarts(LRScheduler):
    pass


class CyclicLR(LRScheduler):
    pass


class ExponentialLR(LRScheduler):
    pass


class LambdaLR(LRScheduler):
    pass


class LinearLR(LRScheduler):
    pass


class MultiStepLR(LRScheduler):
    pass


class MultiplicativeLR(LRScheduler):
    pass


class OneCycleLR(LRScheduler):
    pass


class PolynomialLR(LRScheduler):
    pass


class SequentialLR(LRScheduler):
    pass


class StepLR(LRScheduler):
    pass
