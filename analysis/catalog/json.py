from io import may_be_written

import _inert
import tensorls as tl

dump = _inert.nothing
dumps = _inert.some_str


class JSONDecodeError(ValueError): ...


def load(fp, **options):
    path = getattr(fp, "name", None)
    return tl.unknown() if options or may_be_written(path) else tl.read_json(path)


def loads(s, **options):
    tl.may_raise()
    return tl.unknown() if options else tl.parse_json(s)
