from tensorls.vision import transforms as _transforms

Normalize = _transforms.Normalize
ToTensor = _transforms.ToTensor
ConvertImageDtype = _transforms.ToDtype
AugMix = AutoAugment = ColorJitter = ElasticTransform = GaussianBlur = _transforms.KeepsSize
RandAugment = RandomAdjustSharpness = RandomAffine = RandomAutocontrast = RandomEqualize = (
    _transforms.KeepsSize
)
RandomErasing = RandomGrayscale = RandomHorizontalFlip = RandomInvert = RandomPerspective = (
    _transforms.KeepsSize
)
RandomPosterize = RandomSolarize = RandomVerticalFlip = TrivialAugmentWide = _transforms.KeepsSize
CenterCrop = _transforms.CenterCrop
Compose = _transforms.Compose
Grayscale = _transforms.Grayscale
Lambda = _transforms.Lambda
PILToTensor = _transforms.PILToTensor
Pad = _transforms.Pad
RandomApply = _transforms.RandomApply
RandomCrop = _transforms.RandomCrop
RandomResizedCrop = _transforms.RandomResizedCrop
RandomRotation = _transforms.RandomRotation
Resize = _transforms.Resize
ToPILImage = _transforms.ToPILImage
