import tensorls as tl
from tensorls.mistaken import Lacking
from numpy._core import NUMPY

_MODES_BY_BANDS = (
    ("1", "L", "P", "I", "I;16", "F"),
    ("LA",),
    ("RGB", "YCbCr", "HSV", "LAB"),
    ("RGBA", "CMYK"),
)
_DTYPES = {"1": "bool", "I": "int32", "I;16": "uint16", "F": "float32"}
_MODE_OF_BANDS = {2: "LA", 3: "RGB", 4: "RGBA"}
_MODE_OF_DTYPE = {"bool": "1", "uint8": "L", "int32": "I", "uint16": "I;16", "float32": "F", "float64": "F"}

NEAREST, LANCZOS, BILINEAR, BICUBIC, BOX, HAMMING = range(6)
FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, ROTATE_90, ROTATE_180, ROTATE_270, TRANSPOSE, TRANSVERSE = range(7)


def _some_size():
    return tl.some_size("W"), tl.some_size("H")


def _pair(size):
    return _some_size() if tl.is_unknown(size) else (tl.as_int(size[0]), tl.as_int(size[1]))


class Image:
    shape = ndim = dtype = astype = reshape = to = cuda = unsqueeze = permute = view = numpy = Lacking(
        "this is a PIL image; turn it into an array or a tensor first"
    )

    @tl.forwards
    def __init__(self, mode="", size=(0, 0)):
        self.mode = mode
        self.size = size

    @property
    def width(self):
        return self.size[0]

    @property
    def height(self):
        return self.size[1]

    def _bands(self):
        for count, modes in enumerate(_MODES_BY_BANDS, 1):
            if tl.certainly(self.mode in modes):
                return count
        return tl.some_size("C")

    def _dtype(self):
        return _DTYPES.get(self.mode, "uint8") if tl.is_constant(self._bands()) else tl.unknown()

    def __array__(self, dtype=None, copy=None):
        bands = self._bands()
        channels = tl.shape(tl.unknown()) if not tl.is_constant(bands) else () if bands == 1 else (bands,)
        return NUMPY.new((self.height, self.width) + channels, self._dtype())

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        return False

    def convert(self, mode=None, *args, **options):
        return Image(tl.some_str() if mode is None else mode, self.size)

    def resize(self, size, *args, **options):
        return Image(self.mode, _pair(size))

    def crop(self, box=None):
        if box is None:
            return self.copy()
        sizes = (box[2] - box[0], box[3] - box[1])
        return Image(
            self.mode,
            tuple(size if tl.certainly(isinstance(size, int)) else tl.some_size() for size in sizes),
        )

    def rotate(self, angle, resample=0, expand=False, *args, **options):
        return Image(self.mode, _some_size() if expand else self.size)

    def transpose(self, method):
        if not tl.is_constant(method):
            return Image(self.mode, _some_size())
        return Image(
            self.mode,
            self.size if method in (FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, ROTATE_180) else self.size[::-1],
        )

    def copy(self):
        return Image(self.mode, self.size)

    def filter(self, filter):
        return self.copy()

    def getchannel(self, channel):
        return Image("L", self.size)

    def thumbnail(self, *args, **options):
        self.size = _some_size()

    def putalpha(self, alpha):
        self.mode = tl.some_str()

    def draft(self, mode, size):
        self.mode, self.size = tl.some_str(), _some_size()

    putpalette = putalpha

    def save(self, *args, **options):
        pass

    paste = show = close = putpixel = putdata = save


def open(fp, mode="r", formats=None):
    return Image(tl.some_str(), _some_size())


def new(mode, size, color=0):
    return Image(mode, _pair(size))


def frombytes(mode, size, *args, **options):
    return Image(mode, _pair(size))


def fromarray(obj, mode=None):
    shape = tl.shape(obj) if tl.is_tensor(obj) else tl.shape(tl.unknown())
    if not tl.is_exact(shape):
        return Image(mode or tl.some_str(), _some_size())
    tl.require_rank(obj, 1, 3, "array")
    if mode is None and len(shape) == 3:
        tl.require_dtype(obj, "uint8", "an array of colours")
        tl.require(2 <= shape[2] <= 4, "shape-mismatch", "the last axis of {} must hold 2 to 4 channels", obj)
        mode = _MODE_OF_BANDS[shape[2]] if tl.is_constant(shape[2]) else None
    elif mode is None and tl.is_constant(tl.dtype(obj)):
        mode = _MODE_OF_DTYPE.get(tl.dtype(obj))
    return Image(mode or tl.some_str(), (shape[1] if len(shape) > 1 else 1, shape[0]))
