import _inert
import tensorls as tl


class GenerationConfig(tl.original("GenerationConfig")):
    __complete__ = True
    from_pretrained = save_pretrained = staticmethod(_inert.unknown)
