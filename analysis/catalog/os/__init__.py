import _inert
import tensorls as tl

from . import path

sep = "/"
linesep = "\n"
name = tl.some_str()
getcwd = fspath = _inert.some_str
listdir = _inert.some_strings
getpid = cpu_count = _inert.some_size
makedirs = mkdir = remove = rename = replace = unlink = rmdir = chdir = _inert.nothing
system = _inert.some_int


class PathLike:
    __complete__ = True

    def __class_getitem__(cls, argument):
        return cls


class _Environment:
    """A library sees only the variables that the program has set. The user's code may see any."""

    def __init__(self):
        self._assigned = {}

    def __contains__(self, key):
        if tl.certainly(key in self._assigned):
            return True
        if not tl.called_by_user():
            return tl.assumed(False)
        return tl.fact(key + " is set") if tl.is_constant(key) else tl.some_bool()

    def __getitem__(self, key):
        return self._assigned[key] if tl.certainly(key in self._assigned) else tl.some_str()

    def __setitem__(self, key, value):
        self._assigned[key] = value

    def __delitem__(self, key):
        self.pop(key)

    @tl.forwards
    def get(self, key, default=None):
        if key in self:
            return self[key]
        return default if tl.called_by_user() else tl.assumed(default)

    def setdefault(self, key, default):
        self[key] = self.get(key, default)
        return self[key]

    def pop(self, key, default=None):
        value = self.get(key, default)
        self._assigned.pop(key, None)
        return value

    def update(self, *args, **variables):
        self._assigned.update(*args, **variables)

    keys = values = _inert.some_strings
    items = copy = __iter__ = _inert.unknown


environ = _Environment()
getenv = environ.get
