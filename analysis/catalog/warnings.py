import _inert
from tensorls.tracing import with_effect

warn = with_effect("log")
warn_explicit = filterwarnings = simplefilter = resetwarnings = _inert.nothing
deprecated = _inert.decorator_factory


class catch_warnings(_inert.Context):
    __enter__ = _inert.unknown
