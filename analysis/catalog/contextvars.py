from typing import Generic

import tensorls as tl


class Token:
    def __init__(self, values):
        self._values = values


class ContextVar(Generic):
    @tl.forwards
    def __init__(self, name, **options):
        self.name = name
        self._defaults = tuple(options.values())
        self._values = ()

    @tl.forwards
    def get(self, *default):
        return (self._values + default + self._defaults)[0]

    @tl.forwards
    def set(self, value):
        token = Token(self._values)
        self._values = (value,)
        return token

    def reset(self, token):
        self._values = token._values
