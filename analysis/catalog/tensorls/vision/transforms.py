"""The transforms of both of torchvision's interfaces. The second one also takes several values at once."""

import tensorls as tl
import torch
from PIL.Image import Image
from torch.nn import Module

from . import images


class _Transform(Module):
    __complete__ = False

    @tl.forwards
    def __init__(self, *args, **options):
        pass

    @tl.forwards
    def forward(self, img, *others):
        if tl.certainly(not others) and not tl.certainly(isinstance(img, (tuple, list, dict))):
            return self._transform(img)
        return tl.unknown()


class KeepsSize(_Transform):
    def _transform(self, img):
        return images.unchanged_size(img)


class _Sized(_Transform):
    def __init__(self, size, *args, **options):
        self.size = size

    def _transform(self, img):
        return images.center_crop(img, self.size)


class CenterCrop(_Sized):
    pass


class RandomResizedCrop(_Sized):
    pass


class Resize(_Transform):
    def __init__(self, size, interpolation=None, max_size=None, antialias=True):
        self.size, self.max_size = size, max_size

    def _transform(self, img):
        return images.resize(img, self.size, max_size=self.max_size)


class RandomCrop(_Transform):
    def __init__(self, size, padding=None, pad_if_needed=False, fill=0, padding_mode="constant"):
        self.size, self.padding, self.pad_if_needed = images._pair(size), padding, pad_if_needed

    def _transform(self, img):
        return images.random_crop(img, self.size, self.padding, self.pad_if_needed)

    @staticmethod
    def get_params(img, output_size):
        return tl.some_size(), tl.some_size(), output_size[0], output_size[1]


class Pad(_Transform):
    def __init__(self, padding, fill=0, padding_mode="constant"):
        self.padding = padding

    def _transform(self, img):
        return images.pad(img, self.padding)


class RandomRotation(_Transform):
    def __init__(self, degrees, interpolation=None, expand=False, center=None, fill=0):
        self.expand = expand

    def _transform(self, img):
        return images.rotate(img, 0, expand=self.expand)


class Grayscale(_Transform):
    def __init__(self, num_output_channels=1):
        self.num_output_channels = num_output_channels

    def _transform(self, img):
        return images.rgb_to_grayscale(img, self.num_output_channels)


class Normalize(_Transform):
    def __init__(self, mean, std, inplace=False):
        self.mean, self.std, self.inplace = mean, std, inplace

    def _transform(self, img):
        return images.normalize(img, self.mean, self.std)


class StretchingNormalize(Normalize):
    def _transform(self, img):
        return images.normalize(img, self.mean, self.std, stretches=True)


class ToTensor(_Transform):
    def _transform(self, img):
        return images.to_tensor(img)


class OptionalToTensor(_Transform):
    def _transform(self, img):
        if tl.is_unknown(img) or isinstance(img, torch.Tensor):
            return img
        return images.to_tensor(img)


class PILToTensor(_Transform):
    def _transform(self, img):
        return images.to_image(img)


class ToPILImage(_Transform):
    def __init__(self, mode=None):
        self.mode = mode

    def _transform(self, img):
        return img if tl.certainly(isinstance(img, Image)) else images.to_pil_image(img, self.mode)


class ToDtype(_Transform):
    def __init__(self, dtype=torch.float32, scale=False):
        self.dtype = dtype

    def _transform(self, img):
        return tl.unknown() if isinstance(self.dtype, dict) else images.convert_image_dtype(img, self.dtype)


class Lambda(_Transform):
    def __init__(self, lambd, *types):
        self.lambd = tl.unknown() if types else lambd

    @tl.forwards
    def __call__(self, img, *others):
        return tl.unknown() if others else self.lambd(img)


class Compose(_Transform):
    def __init__(self, transforms):
        self.transforms = transforms

    @tl.forwards
    def forward(self, img, *others):
        if others:
            return tl.unknown()
        for transform in self.transforms:
            if tl.certainly(isinstance(transform, type) and issubclass(transform, _Transform)):
                tl.fail("invalid-argument", "the transform {} is a class; add () to make an instance", transform)
            img = transform(img)
        return img


class RandomApply(Compose):
    def __init__(self, transforms, p=0.5):
        self.transforms, self.p = transforms, p

    @tl.forwards
    def forward(self, img, *others):
        applied = Compose.forward(self, img, *others)
        return applied if others or tl.certainly(self.p >= 1) else tl.join(img, applied)
