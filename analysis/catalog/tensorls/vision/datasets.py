"""The standard data sets: what one sample is, and how many there are."""

import tensorls as tl
from numpy._core import NUMPY
from PIL.Image import Image
from torch._core import create
from torch.utils.data import Dataset

from .images import to_pil_image


class _Labelled(Dataset):
    @tl.forwards
    def _start(self, count, classes, transform, target_transform):
        self._count = count
        self.classes = list(tl.some_items(tl.some_str(), classes))
        self.transform = transform
        self.target_transform = target_transform

    def __len__(self):
        return self._count

    def _label(self):
        return tl.some_size()

    def __getitem__(self, index):
        image, label = self._image(), self._label()
        return (
            image if self.transform is None else self.transform(image),
            label if self.target_transform is None else self.target_transform(label),
        )

    def __iter__(self):
        return tl.generator(tl.some_items(self[tl.some_size()], len(self)))


class _Stored(_Labelled):
    """Scripts shorten these by replacing `data`."""

    def __len__(self):
        return len(self.data)

    def _image(self):
        return Image(self._mode, (self._side, self._side))


class MNIST(_Stored):
    _mode, _side = "L", 28

    @tl.forwards
    def __init__(self, root, train=True, transform=None, target_transform=None, download=False):
        self._start(60000 if train else 10000, 10, transform, target_transform)
        self.train = train
        self.data = create((self._count, 28, 28), "uint8", device="cpu")
        self.targets = create((self._count,), "int64", device="cpu")


class FashionMNIST(MNIST):
    pass


class KMNIST(MNIST):
    pass


class CIFAR10(_Stored):
    _mode, _side, _classes = "RGB", 32, 10

    @tl.forwards
    def __init__(self, root, train=True, transform=None, target_transform=None, download=False):
        self._start(50000 if train else 10000, self._classes, transform, target_transform)
        self.train = train
        self.data = NUMPY.new((self._count, 32, 32, 3), "uint8")
        self.targets = list(tl.some_items(tl.some_size(), self._count))


class CIFAR100(CIFAR10):
    _classes = 100


class SVHN(_Stored):
    _mode, _side = "RGB", 32

    def __init__(self, root, split="train", transform=None, target_transform=None, download=False):
        self._start(
            {"train": 73257, "test": 26032}.get(split, tl.some_size()), 10, transform, target_transform
        )
        self.data = NUMPY.new((self._count, 3, 32, 32), "uint8")


class STL10(_Stored):
    _mode, _side = "RGB", 96

    def __init__(
        self, root, split="train", folds=None, transform=None, target_transform=None, download=False
    ):
        count = {"train": 5000, "test": 8000}.get(split) if folds is None else None
        self._start(count or tl.some_size(), 10, transform, target_transform)
        self.data = NUMPY.new((self._count, 3, 96, 96), "uint8")

    def _label(self):
        return tl.some_int()


class Photographs(_Labelled):
    @tl.forwards
    def __init__(self, root=None, *args, transform=None, target_transform=None, loader=None, **options):
        if len(args) > 1 or args and not isinstance(args[0], str):
            transform = tl.unknown()
        self._start(tl.some_size("samples"), None, transform, target_transform)
        self._loader = loader

    def _image(self):
        return (
            Image("RGB", (tl.some_size("W"), tl.some_size("H")))
            if self._loader is None
            else self._loader(tl.some_str())
        )


class ImageFolder(Photographs):
    @tl.forwards
    def __init__(
        self, root, transform=None, target_transform=None, loader=None, is_valid_file=None, allow_empty=False
    ):
        Photographs.__init__(
            self, root, transform=transform, target_transform=target_transform, loader=loader
        )


class FakeData(_Labelled):
    def __init__(
        self,
        size=1000,
        image_size=(3, 224, 224),
        num_classes=10,
        transform=None,
        target_transform=None,
        random_offset=0,
    ):
        self._start(size, num_classes, transform, target_transform)
        self.size, self.image_size, self.num_classes = size, image_size, num_classes

    def _image(self):
        return to_pil_image(create(tl.as_shape(self.image_size)))
