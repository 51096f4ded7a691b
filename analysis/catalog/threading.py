import _inert

get_ident = _inert.some_size


class Lock(_inert.Context):
    acquire = locked = _inert.some_bool
    release = _inert.nothing


RLock = Lock


class local:
    __complete__ = True
