from functools import update_wrapper
from typing import Generic

import _inert
import tensorls as tl


@tl.forwards
def contextmanager(function):
    @tl.forwards
    def manager(*args, **keywords):
        return tl.context_manager(function(*args, **keywords))

    return update_wrapper(manager, function)


class AbstractContextManager(Generic):
    __complete__ = True
    __enter__ = _inert.unchanged
    __exit__ = _inert.nothing


class ContextDecorator:
    __complete__ = True

    def __call__(self, function):
        @tl.forwards
        def within(*args, **keywords):
            with self:
                return function(*args, **keywords)

        return update_wrapper(within, function)


class nullcontext(AbstractContextManager):
    __complete__ = True

    @tl.forwards
    def __init__(self, enter_result=None):
        self.enter_result = enter_result

    def __enter__(self):
        return self.enter_result


closing = redirect_stdout = redirect_stderr = nullcontext


@contextmanager
def suppress(*exceptions):
    try:
        yield
    except exceptions:
        pass


class ExitStack(AbstractContextManager):
    def __init__(self):
        self._exits = []

    def enter_context(self, manager):
        self.callback(manager.__exit__, None, None, None)
        return manager.__enter__()

    @tl.forwards
    def callback(self, function, /, *args, **keywords):
        self._exits.append(lambda: function(*args, **keywords))
        return function

    def close(self):
        exits, self._exits = self._exits, []
        for leave in reversed(exits):
            leave()

    def __exit__(self, *exception):
        self.close()
