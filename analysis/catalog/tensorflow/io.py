from ._core import new
from .image import decode_jpeg, decode_png


def read_file(filename, name=None):
    return new((), "string")
