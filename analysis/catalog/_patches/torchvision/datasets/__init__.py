from tensorls.vision.datasets import CIFAR10, CIFAR100, KMNIST, MNIST, STL10, SVHN, FakeData, FashionMNIST, ImageFolder
from tensorls.vision.datasets import Photographs as _Photographs

ImageNet = Imagenette = Food101 = Flowers102 = DTD = StanfordCars = FGVCAircraft = GTSRB = EuroSAT = _Photographs
