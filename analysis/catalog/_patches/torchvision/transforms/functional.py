from tensorls.vision import images as _images

to_grayscale = _images.rgb_to_grayscale
hflip = vflip = affine = perspective = gaussian_blur = invert = posterize = solarize = _images.unchanged_size
adjust_brightness = adjust_contrast = adjust_saturation = adjust_hue = adjust_gamma = _images.unchanged_size
adjust_sharpness = autocontrast = equalize = erase = _images.unchanged_size
center_crop = _images.center_crop
convert_image_dtype = _images.convert_image_dtype
crop = _images.crop
normalize = _images.normalize
pad = _images.pad
pil_to_tensor = _images.pil_to_tensor
resize = _images.resize
resized_crop = _images.resized_crop
rgb_to_grayscale = _images.rgb_to_grayscale
rotate = _images.rotate
to_pil_image = _images.to_pil_image
to_tensor = _images.to_tensor
