from tensorls.vision import images as _images
from tensorls.vision.images import (
    center_crop, convert_image_dtype, crop, normalize, pad, pil_to_tensor, resize, resized_crop, rgb_to_grayscale, rotate,
    to_pil_image, to_tensor,
)

to_grayscale = rgb_to_grayscale
hflip = vflip = affine = perspective = gaussian_blur = invert = posterize = solarize = _images.unchanged_size
adjust_brightness = adjust_contrast = adjust_saturation = adjust_hue = adjust_gamma = _images.unchanged_size
adjust_sharpness = autocontrast = equalize = erase = _images.unchanged_size
