from .Image import Image, _some_size


def _same_size(image, *args, **options):
    return image.copy()


autocontrast = equalize = flip = invert = mirror = posterize = solarize = _same_size


def grayscale(image):
    return image.convert("L")


def fit(image, size, *args, **options):
    return image.resize(size)


pad = fit


def exif_transpose(image, *, in_place=False):
    if in_place:
        image.size = _some_size()
        return None
    return Image(image.mode, _some_size())
