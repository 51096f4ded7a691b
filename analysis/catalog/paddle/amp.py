import functools

import _inert
import tensorls as tl

from ._core import PADDLE


class auto_cast:
    """What it lowers depends on the device, so float dtypes are not known inside it."""

    @tl.forwards
    def __init__(self, enable=True, *arguments, **options):
        self._enable = enable

    def __enter__(self):
        self._previous = PADDLE.mixed_precision
        PADDLE.mixed_precision = tl.possibly(bool(self._enable))

    def __exit__(self, *exception):
        PADDLE.mixed_precision = self._previous

    def __call__(self, function):
        @tl.forwards
        def decorated(*args, **kwargs):
            with tl.clone(self):
                return function(*args, **kwargs)

        return functools.wraps(function)(decorated)


amp_guard = auto_cast


@tl.forwards
def decorate(models, optimizers=None, level="O1", *arguments, **options):
    if level != "O1":
        for model in models if isinstance(models, list) else [models]:
            model.to(dtype=tl.unknown())
    return models if optimizers is None else (models, optimizers)


class GradScaler:
    __init__ = step = update = unscale_ = _inert.nothing

    def scale(self, var):
        return var
