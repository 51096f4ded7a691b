"""Operations on an image, which is a PIL image or a tensor of shape [..., C, H, W]."""

import tensorls as tl
import torch
from PIL.Image import Image
from torch._core import create


def _is_pil(img):
    return tl.certainly(isinstance(img, Image))


def _is_array(img):
    return tl.is_tensor(img) and not isinstance(img, torch.Tensor)


def _size(img):
    if _is_pil(img):
        return img.height, img.width
    if _is_array(img):
        tl.fail("invalid-argument", "expected a PIL image or a tensor, but got {}", img)
    shape = (
        tl.require_rank(img, 2, None, "image")
        if tl.is_tensor(img)
        else (tl.some_size("H"), tl.some_size("W"))
    )
    return shape[-2], shape[-1]


def with_size(img, height, width):
    _size(img)
    height, width = tl.as_shape((height, width))
    if _is_pil(img):
        return Image(img.mode, (width, height))
    return (
        tl.like(img, cls=torch.Tensor, shape=tl.shape(img)[:-2] + (height, width))
        if tl.is_tensor(img)
        else tl.unknown()
    )


def unchanged_size(img, *args, **options):
    return with_size(img, *_size(img))


def with_some_size(img, *args, **options):
    return with_size(img, tl.some_size("H"), tl.some_size("W"))


def _pair(size):
    if tl.is_constant(size) and isinstance(size, float):
        size = int(size)
    return tl.ints(size, 2, "size")


def resize(img, size, interpolation=None, max_size=None, antialias=True):
    if tl.is_unknown(size) or size is None:
        return with_some_size(img)
    if isinstance(size, (tuple, list)) and len(size) != 1:
        return with_size(img, *_pair(size))
    short = _pair(size)[0]
    height, width = _size(img)
    if tl.certainly(height == width):
        return with_size(img, short, short)
    if max_size is not None or not tl.is_constant((height, width, short)):
        return with_some_size(img)
    long = int(short * max(height, width) / min(height, width))
    return with_size(img, long, short) if width <= height else with_size(img, short, long)


def center_crop(img, output_size):
    return with_size(img, *_pair(output_size))


def crop(img, top, left, height, width):
    return with_size(img, height, width)


def resized_crop(img, top, left, height, width, size, *args, **options):
    return resize(crop(img, top, left, height, width), size)


def pad(img, padding, fill=0, padding_mode="constant"):
    if tl.is_unknown(padding):
        return with_some_size(img)
    sides = (tl.as_shape(padding, None) * 4)[:4]
    height, width = _size(img)
    return with_size(img, height + sides[1] + sides[3], width + sides[0] + sides[2])


def random_crop(img, size, padding, pad_if_needed):
    height, width = _size(img if padding is None else pad(img, padding))
    size = _pair(size)
    if tl.certainly(not pad_if_needed and (height < size[0] or width < size[1])):
        tl.fail("shape-mismatch", "the crop {} is larger than the image {}", size, (height, width))
    return with_size(img, *size)


def rotate(img, angle, interpolation=None, expand=False, *args, **options):
    return with_some_size(img) if expand else unchanged_size(img)


def rgb_to_grayscale(img, num_output_channels=1):
    if _is_pil(img):
        return img.convert("L" if num_output_channels == 1 else "RGB")
    _size(img)
    return (
        tl.like(img, shape=tl.with_size(img, -3, num_output_channels)) if tl.is_tensor(img) else tl.unknown()
    )


def _channels_first(pic):
    """A tensor with the image's own dtype."""
    if _is_pil(pic):
        return create((pic._bands(), pic.height, pic.width), pic._dtype(), device="cpu")
    shape = tl.require_rank(pic, 2, 3, "image") if tl.is_tensor(pic) else tl.shape(tl.unknown())
    if not tl.is_exact(shape):
        return create((tl.some_size("C"), tl.some_size("H"), tl.some_size("W")), tl.dtype(pic), device="cpu")
    return create((shape[2] if len(shape) == 3 else 1,) + shape[:2], tl.dtype(pic), device="cpu")


def pil_to_tensor(pic):
    return _channels_first(pic)


def to_image(inpt):
    if tl.certainly(isinstance(inpt, torch.Tensor)):
        return inpt[None] if tl.certainly(tl.rank(inpt) == 2) else inpt
    return _channels_first(inpt) if _is_pil(inpt) or _is_array(inpt) else tl.unknown()


def to_tensor(pic):
    if tl.certainly(isinstance(pic, torch.Tensor)):
        tl.fail("invalid-argument", "expected a PIL image or a NumPy array, but {} is a tensor already", pic)
    image = _channels_first(pic)
    dtype = tl.dtype(image)
    if tl.is_unknown(dtype):
        return image
    return (
        tl.like(image, dtype=torch.get_default_dtype())
        if dtype == "uint8" or _is_pil(pic) and dtype == "bool"
        else image
    )


def to_pil_image(pic, mode=None):
    if not tl.is_tensor(pic) or not tl.is_exact(tl.require_rank(pic, 2, 3, "image")):
        return Image(mode or tl.some_str(), (tl.some_size("W"), tl.some_size("H")))
    shape = tl.shape(_channels_first(pic) if _is_array(pic) else pic)
    channels = shape[0] if len(shape) == 3 else 1
    tl.require(
        channels <= 4, "shape-mismatch", "an image has at most 4 channels, but {} has {}", pic, channels
    )
    if mode is None and tl.is_constant(channels):
        plain = tl.certainly(tl.dtype(pic) == "uint8" or tl.dtype_kind(pic) == "float")
        mode = {1: "L" if plain else None, 2: "LA", 3: "RGB", 4: "RGBA"}.get(channels)
    return Image(mode or tl.some_str(), (shape[-1], shape[-2]))


def normalize(tensor, mean, std, inplace=False, stretches=False):
    if _is_pil(tensor) or _is_array(tensor):
        tl.fail("invalid-argument", "expected a tensor, but got {}: convert the image first", tensor)
    tl.require_dtype(tensor, "float", "image")
    shape = tl.require_rank(tensor, 3, None, "image")
    channels = shape[-3]
    for values in (mean, std):
        if tl.certainly(isinstance(values, (tuple, list)) and len(values) > 1):
            if not stretches or not tl.possibly(channels == 1):
                tl.same_size(
                    channels,
                    len(values),
                    "the image {} has {} channels, but there are statistics for {}",
                    tensor,
                    channels,
                    len(values),
                )
            channels = len(values)
    return tl.like(torch.clone(tensor), shape=shape[:-3] + (channels,) + shape[-2:])


def convert_image_dtype(image, dtype=torch.float32):
    return image.to(dtype) if tl.is_tensor(image) else tl.unknown()
