import _inert

load = loads = _inert.unknown
dump = _inert.nothing
dumps = _inert.some_str


class JSONDecodeError(ValueError): ...
