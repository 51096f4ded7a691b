from io import read_data

import _inert
import tensorls as tl

dump = _inert.nothing
dumps = _inert.some_str


class JSONDecodeError(ValueError): ...


def load(fp, **options):
    return tl.unknown() if options else read_data(fp, "json")


def loads(s, **options):
    tl.may_raise()
    return tl.unknown() if options else tl.parse_data(s, "json")
