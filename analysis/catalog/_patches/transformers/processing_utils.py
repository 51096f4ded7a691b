import _inert
import tensorls as tl


class ProcessorMixin(tl.original("ProcessorMixin")):
    __complete__ = True
    from_pretrained = save_pretrained = staticmethod(_inert.unknown)
