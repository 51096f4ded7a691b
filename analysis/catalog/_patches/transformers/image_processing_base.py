import _inert
import tensorls as tl


class ImageProcessingMixin(tl.original("ImageProcessingMixin")):
    __complete__ = True
    from_pretrained = save_pretrained = staticmethod(_inert.unknown)
