from tensorls.vision import transforms as _transforms
from tensorls.vision.transforms import (
    CenterCrop, Compose, Grayscale, Lambda, PILToTensor, Pad, RandomApply, RandomCrop, RandomResizedCrop, RandomRotation,
    Resize, ToPILImage,
)

Normalize = _transforms.StretchingNormalize
ToTensor = _transforms.OptionalToTensor
ToImage = _transforms.PILToTensor
ToDtype = _transforms.ToDtype
ConvertImageDtype = _transforms.ToDtype
AugMix = AutoAugment = ColorJitter = ElasticTransform = GaussianBlur = _transforms.KeepsSize
RandAugment = RandomAdjustSharpness = RandomAffine = RandomAutocontrast = RandomEqualize = _transforms.KeepsSize
RandomErasing = RandomGrayscale = RandomHorizontalFlip = RandomInvert = RandomPerspective = _transforms.KeepsSize
RandomPosterize = RandomSolarize = RandomVerticalFlip = TrivialAugmentWide = _transforms.KeepsSize
