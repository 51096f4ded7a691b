import importlib
from io import TextIOWrapper

import _inert
import tensorls as tl

maxsize = 9223372036854775807
platform = tl.some_str()
version = tl.some_str()
executable = tl.some_str()
path = _inert.some_strings()
argv = [tl.some_str(), *_inert.some_strings()]
stdin = TextIOWrapper()
stdout = TextIOWrapper()
stderr = TextIOWrapper()
intern = _inert.unchanged
setrecursionlimit = _inert.nothing
getsizeof = getrecursionlimit = _inert.some_size


class _VersionInfo(tuple):
    major = property(lambda self: self[0])
    minor = property(lambda self: self[1])
    micro = property(lambda self: self[2])


# No release before 3.9 runs a framework that the catalog describes.
version_info = _VersionInfo((3, 9 + tl.some_size(), tl.some_size(), "final", 0))


class _FloatInfo:
    max = 1.7976931348623157e308
    min = 2.2250738585072014e-308
    epsilon = 2.220446049250313e-16


float_info = _FloatInfo()


class _Modules:
    """Any module that is asked for is taken to have been imported."""

    __setitem__ = __delitem__ = _inert.nothing

    def __getitem__(self, name):
        return importlib.import_module(name)

    def __contains__(self, name):
        if tl.is_constant(name) and not tl.called_by_user() and not tl.installed(name):
            return tl.assumed(False)
        return tl.fact(name + " is imported") if tl.is_constant(name) else tl.some_bool()

    def get(self, name, default=None):
        return self[name] if name in self else default


modules = _Modules()


def exit(code=None):
    raise SystemExit(code)
