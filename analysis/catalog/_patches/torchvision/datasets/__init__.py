from tensorls.vision import datasets as _datasets

ImageNet = Imagenette = Food101 = Flowers102 = DTD = StanfordCars = FGVCAircraft = GTSRB = EuroSAT = (
    _datasets.Photographs
)
CIFAR10 = _datasets.CIFAR10
CIFAR100 = _datasets.CIFAR100
KMNIST = _datasets.KMNIST
MNIST = _datasets.MNIST
STL10 = _datasets.STL10
SVHN = _datasets.SVHN
FakeData = _datasets.FakeData
FashionMNIST = _datasets.FashionMNIST
ImageFolder = _datasets.ImageFolder
