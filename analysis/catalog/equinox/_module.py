"""A module is a dataclass and a pytree."""

import dataclasses

import tensorls as tl
from jax._trees import attribute_node


@tl.forwards
def field(*, converter=None, static=False, metadata=None, **options):
    return dataclasses.field(metadata={"static": static, "converter": converter}, **options)


@tl.forwards
def static_field(**options):
    return field(static=True, **options)


def _open(tree):
    fields = type(tree).__dataclass_fields__
    names = [name for name, _ in tl.slots(tree) if not (name in fields and fields[name].metadata.get("static", False))]
    return attribute_node(tree, tuple([name for name in fields if name in names]))


class Module:
    __unbatched__ = True  # It takes one example, and vmap adds the batch axis.

    __pytree__ = (_open,)
    __dataclass_fields__ = {}
    _has_own_init = False

    def __init_subclass__(cls, **options):
        # A constructor that is written by hand is inherited, unlike a dataclass's.
        if "__init__" in vars(cls):
            cls._has_own_init = True
        dataclasses.dataclass(cls, init=not cls._has_own_init, eq=False)

    @tl.forwards
    def __setattr__(self, name, value):
        declared = type(self).__dataclass_fields__.get(name)
        converter = None if declared is None else declared.metadata.get("converter")
        object.__setattr__(self, name, value if converter is None else converter(value))
