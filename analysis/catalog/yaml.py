from io import read_data

import _inert
import tensorls as tl

dump = safe_dump = _inert.unknown


class YAMLError(Exception): ...


def load(stream, Loader=None):
    return tl.parse_data(stream, "pyyaml") if isinstance(stream, str) else read_data(stream, "pyyaml")


safe_load = full_load = unsafe_load = load
