import _inert
import tensorls as tl


class FeatureExtractionMixin(tl.original("FeatureExtractionMixin")):
    __complete__ = True
    from_pretrained = save_pretrained = staticmethod(_inert.unknown)
