from unittest import SkipTest, expect_failure

import _inert
import tensorls as tl

raises = expect_failure
fixture = _inert.decorator
approx = param = main = _inert.unknown


class _Marks:
    def __getattr__(self, name):
        return _expecting_failure if name == "xfail" else _inert.decorator


def _expecting_failure(*args, **options):
    if len(args) != 1 or not callable(args[0]):
        return _expecting_failure
    return lambda *values, **named: expect_failure(None, args[0], *values, **named)


mark = _Marks()


def warns(*args, **options):
    return _inert.Context()


deprecated_call = warns


def skip(reason="", **options):
    raise SkipTest(reason)


xfail = skip


def fail(reason="", **options):
    raise AssertionError(reason)


def importorskip(modname, *args, **options):
    return tl.import_module(modname)
