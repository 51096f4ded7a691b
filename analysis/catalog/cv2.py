"""The shapes of OpenCV's images. Reading is taken to succeed."""

import tensorls as tl
from numpy._core import NUMPY

IMREAD_UNCHANGED, IMREAD_GRAYSCALE, IMREAD_COLOR = -1, 0, 1
INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, INTER_LANCZOS4 = range(5)
COLOR_BGR2BGRA = COLOR_RGB2RGBA = 0
COLOR_BGRA2BGR = COLOR_RGBA2RGB = 1
COLOR_BGR2RGBA = COLOR_RGB2BGRA = 2
COLOR_RGBA2BGR = COLOR_BGRA2RGB = 3
COLOR_BGR2RGB = COLOR_RGB2BGR = 4
COLOR_BGR2GRAY, COLOR_RGB2GRAY = 6, 7
COLOR_GRAY2BGR = COLOR_GRAY2RGB = 8
COLOR_BGR2HSV, COLOR_RGB2HSV, COLOR_BGR2LAB, COLOR_RGB2LAB, COLOR_HSV2BGR, COLOR_HSV2RGB = (
    40,
    41,
    44,
    45,
    54,
    55,
)

_CHANNELS_AFTER = {
    0: (4,),
    1: (3,),
    2: (4,),
    3: (3,),
    4: (3,),
    6: (),
    7: (),
    8: (3,),
    40: (3,),
    41: (3,),
    44: (3,),
    45: (3,),
    54: (3,),
    55: (3,),
}


def _some_channels():
    return tl.shape(tl.unknown())


def _plane(image):
    shape = tl.shape(image)
    return shape[:2] if tl.certainly(len(shape) >= 2) else (tl.some_size("H"), tl.some_size("W"))


def _channels(image):
    """A single channel loses its axis."""
    shape = tl.shape(image)
    if tl.certainly(len(shape) == 2) or tl.certainly(shape[2:] == (1,)):
        return ()
    return shape[2:] if tl.certainly(len(shape) == 3) and tl.is_constant(shape[2]) else _some_channels()


def imread(filename, flags=IMREAD_COLOR):
    plane = (tl.some_size("H"), tl.some_size("W"))
    if tl.certainly(flags == IMREAD_COLOR or flags == IMREAD_GRAYSCALE):
        return NUMPY.new(plane + ((3,) if flags == IMREAD_COLOR else ()), "uint8")
    return NUMPY.new(plane + _some_channels(), tl.unknown())


def imdecode(buf, flags):
    return imread(buf, flags)


def cvtColor(src, code, *args, **options):
    if not tl.is_constant(code) or code not in _CHANNELS_AFTER:
        return NUMPY.new(_some_channels(), tl.dtype(src))
    return NUMPY.new(_plane(src) + _CHANNELS_AFTER[code], tl.dtype(src))


def resize(src, dsize, *args, **options):
    given = dsize is not None and tl.certainly(dsize[0] != 0)
    plane = (tl.as_int(dsize[1]), tl.as_int(dsize[0])) if given else (tl.some_size("H"), tl.some_size("W"))
    return NUMPY.new(plane + _channels(src), tl.dtype(src))


def warpAffine(src, M, dsize, *args, **options):
    return resize(src, dsize)


warpPerspective = warpAffine


def _filtered(src, *args, **options):
    return NUMPY.new(_plane(src) + _channels(src), tl.dtype(src))


flip = blur = GaussianBlur = medianBlur = bilateralFilter = erode = dilate = equalizeHist = _filtered


def threshold(src, *args, **options):
    return tl.some_float(), _filtered(src)


def Canny(image, *args, **options):
    return NUMPY.new(_plane(image), "uint8")


def copyMakeBorder(src, top, bottom, left, right, *args, **options):
    height, width = _plane(src)
    return NUMPY.new(
        tl.as_shape((height + top + bottom, width + left + right)) + _channels(src), tl.dtype(src)
    )


@tl.forwards
def imwrite(filename, img, params=None):
    return tl.some_bool()
