from dataclasses import MISSING, fields

import tensorls as tl


def strict(cls=None, *, accept_kwargs=False):
    """Validation is left out."""
    if cls is None:
        return lambda cls: strict(cls, accept_kwargs=accept_kwargs)
    if accept_kwargs:
        cls.__init__ = _accepting_any_keyword(cls)
    return cls


def _accepting_any_keyword(cls):
    @tl.forwards
    def __init__(self, **given):
        for member in fields(cls):
            default = member.default if member.default_factory is MISSING else member.default_factory()
            setattr(self, member.name, given.pop(member.name, default))
        if hasattr(self, "__post_init__"):
            self.__post_init__(**given)
        else:
            vars(self).update(given)

    return __init__
