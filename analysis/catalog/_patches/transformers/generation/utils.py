import tensorls as tl
from _pretrained import generation


class GenerationMixin(tl.original("GenerationMixin")):
    __complete__ = True
    generate = generation.generate
