from .._core import channels_last as _channels_last
from . import _splits


def load_data():
    return _splits((32, 32, 3) if _channels_last(None) else (3, 32, 32), (1,), (50000, 10000))
