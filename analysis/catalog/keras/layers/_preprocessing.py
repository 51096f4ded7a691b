"""Layers that prepare and augment data."""

import _inert
import tensorls as tl
from tensorflow._core import data_size as _data_size

from ..ops.image import _with_size
from ._base import BuiltIn as _BuiltIn
from ._plain import _Keeping


class _Floating(_Keeping):
    _hides_weights = True
    adapt = _inert.nothing

    def call(self, inputs, training=None):
        if not tl.is_unknown(inputs) and isinstance(inputs, dict):
            return tl.unknown()
        x = self._input(inputs)
        return self._output(self._shape_after(x), x)

    def _shape_after(self, x):
        return tl.shape(x)


class Normalization(_Floating):
    def _shape_after(self, x):
        # The statistics broadcast against an input that has fewer axes than they have.
        return tl.shape(x) if tl.certainly(tl.rank(x) >= 2) else tl.unknown()


class Rescaling(_Floating): ...
class RandomBrightness(_Keeping): ...
class RandomContrast(_Floating): ...
class RandomFlip(_Floating): ...
class RandomRotation(_Floating): ...
class RandomTranslation(_Floating): ...
class RandomZoom(_Floating): ...
class RandomHue(_Floating): ...
class RandomSaturation(_Floating): ...
class RandomShear(_Floating): ...
class RandAugment(_Floating): ...


class _ToSize(_Floating):
    def __init__(self, height, width, *arguments, data_format=None, **options):
        super().__init__(**options)
        self.height, self.width, self.data_format = height, width, data_format

    def _shape_after(self, x):
        return _with_size(x, self.height, self.width, self.data_format)

    def _output(self, shape, x):
        return tl.like(x, shape=shape, dtype=tl.dtype(x) if tl.certainly(tl.dtype(x) == self.compute_dtype) else tl.unknown())


class CenterCrop(_ToSize): ...
class RandomCrop(_ToSize): ...
class Resizing(_ToSize): ...


class TextVectorization(_BuiltIn):
    _hides_weights = True

    def __init__(self, max_tokens=None, standardize=None, split="whitespace", ngrams=None, output_mode="int",
                 output_sequence_length=None, *arguments, ragged=False, **options):
        super().__init__()
        self._length, self._is_plain = output_sequence_length, output_mode == "int" and split is not None and not ragged

    adapt = set_vocabulary = _inert.nothing
    get_vocabulary = _inert.some_strings
    vocabulary_size = _inert.some_size

    def call(self, inputs):
        if not tl.certainly(self._is_plain):
            return tl.unknown()
        x = self._input(inputs)
        rows = tl.shape(x)[:1] if tl.is_exact(tl.shape(x)) else tl.shape(tl.unknown())
        return tl.like(x, shape=rows + (_data_size() if self._length is None else tl.as_int(self._length),), dtype="int64")
