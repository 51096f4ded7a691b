import _inert

warn = warn_explicit = filterwarnings = simplefilter = resetwarnings = _inert.nothing
deprecated = _inert.decorator_factory


class catch_warnings(_inert.Context):
    __enter__ = _inert.unknown
