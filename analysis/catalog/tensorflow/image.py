"""tf.image. Images are [height, width, channels], with or without a batch axis."""

import tensorls as tl
from tensorls.framework import real_dtype
from tensorls.shapes import any_shape

from ._core import convert, data_size, dtype_of, new, retyped, rewritten, shaped, sizes_of


class ResizeMethod:
    BILINEAR, NEAREST_NEIGHBOR, BICUBIC, AREA = "bilinear", "nearest", "bicubic", "area"
    LANCZOS3, LANCZOS5, GAUSSIAN, MITCHELLCUBIC = "lanczos3", "lanczos5", "gaussian", "mitchellcubic"


def _resized(images, height, width):
    x = convert(images)
    shape = tl.require_rank(x, 3, 4, "the images")
    return shaped(x, shape[:-3] + (tl.as_int(height), tl.as_int(width), shape[-1]))


def resize(images, size, method="bilinear", preserve_aspect_ratio=False, antialias=False, name=None):
    size = sizes_of(size)
    tl.require(len(size) == 2, "invalid-argument", "the size must be a height and a width, not {}", size)
    x = _resized(images, data_size(), data_size()) if preserve_aspect_ratio else _resized(images, size[0], size[-1])
    return x if method == "nearest" else retyped(x, "float32")


def resize_with_pad(image, target_height, target_width, method="bilinear", antialias=False):
    return resize(image, (target_height, target_width), method)


def resize_with_crop_or_pad(image, target_height, target_width):
    return _resized(image, target_height, target_width)


def crop_to_bounding_box(image, offset_height, offset_width, target_height, target_width):
    return _resized(image, target_height, target_width)


pad_to_bounding_box = crop_to_bounding_box


def central_crop(image, central_fraction):
    return rewritten(image) if central_fraction == 1 else _resized(image, tl.some_size(), tl.some_size())


def random_crop(value, size, seed=None, name=None):
    x, size = convert(value), sizes_of(size, -1)
    tl.require(len(size) == tl.rank(x) or len(size) == 1, "rank-mismatch", "a crop of {} does not fit {}", size, x)
    return shaped(x, size if tl.certainly(len(size) > 1 and -1 not in size) else any_shape())


stateless_random_crop = random_crop


def crop_and_resize(image, boxes, box_indices, crop_size, method="bilinear", extrapolation_value=0.0, name=None):
    x = convert(image)
    return new((tl.size(convert(boxes), 0),) + sizes_of(crop_size) + (tl.size(x, -1),), "float32", x)


@tl.aliases(images="image")
def _recoloured(image, *arguments, **options):
    return rewritten(image)


adjust_brightness = adjust_contrast = adjust_gamma = adjust_hue = adjust_saturation = _recoloured
random_brightness = random_contrast = random_hue = random_saturation = _recoloured
stateless_random_brightness = stateless_random_contrast = stateless_random_hue = stateless_random_saturation = _recoloured
hsv_to_rgb = rgb_to_hsv = _recoloured


def flip_left_right(image, seed=None):
    return shaped(convert(image), tl.require_rank(convert(image), 3, 4, "the image"))


flip_up_down = random_flip_left_right = random_flip_up_down = flip_left_right
stateless_random_flip_left_right = stateless_random_flip_up_down = flip_left_right


def _channels(images, have, want):
    x = convert(images)
    tl.same_size(tl.size(x, -1), have, "the images have {} channels instead of {}")
    return shaped(x, tl.with_size(x, -1, want))


def rgb_to_grayscale(images, name=None):
    return _channels(images, 3, 1)


def grayscale_to_rgb(images, name=None):
    return _channels(images, 1, 3)


def transpose(image, name=None):
    return _resized(image, tl.size(convert(image), -2), tl.size(convert(image), -3))


def rot90(image, k=1, name=None):
    return transpose(image) if tl.as_int(k) % 2 else rewritten(image)


def convert_image_dtype(image, dtype, saturate=False, name=None):
    return retyped(convert(image), dtype_of(dtype))


def per_image_standardization(image):
    return retyped(convert(image), "float32")


def extract_patches(images, sizes, strides, rates, padding, name=None):
    x = convert(images)
    channels = sizes[1] * sizes[2] * tl.require_rank(x, 4)[3]
    return shaped(x, tl.slide(x, 2, sizes[1:3], strides[1:3], padding.lower(), rates[1:3], channels, channels_last=True))


def psnr(a, b, max_val, name=None):
    return new(tl.broadcast(tl.broadcast(convert(a), convert(b))[:-3], convert(max_val)), "float32", convert(a))


def total_variation(images, name=None):
    x = convert(images)
    return new(tl.require_rank(x, 3, 4)[:-3], real_dtype(tl.dtype(x)), x)


def non_max_suppression(boxes, scores, max_output_size, iou_threshold=0.5, score_threshold=None, name=None):
    tl.signature("n4,n->n", convert(boxes), convert(scores))
    return new((data_size(),), "int32", convert(boxes))


def decode_png(contents, channels=0, dtype="uint8", name=None):
    return new((data_size(), data_size(), channels or data_size()), dtype_of(dtype))


def decode_jpeg(contents, channels=0, *arguments, **options):
    return decode_png(contents, channels)
