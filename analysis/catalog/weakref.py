from typing import Generic

import _inert

proxy = _inert.unchanged
finalize = _inert.unknown


class ref(Generic):
    """The referent is taken to be alive."""

    def __init__(self, referent, callback=None):
        self._referent = referent

    def __call__(self):
        return self._referent


class WeakMethod(ref): ...


class WeakKeyDictionary(dict): ...


class WeakValueDictionary(dict): ...


class WeakSet(set): ...


ReferenceType = ref
