"""Functions that leave their arguments as they are, and of whose results only the type is known."""

import tensorls as tl

nothing = tl.do_nothing


@tl.forwards
def unknown(*args, **options):
    tl.may_raise()
    return tl.unknown()


@tl.forwards
def some_bool(*args, **options):
    return tl.some_bool()


@tl.forwards
def some_int(*args, **options):
    return tl.some_int()


@tl.forwards
def some_size(*args, **options):
    return tl.some_size()


@tl.forwards
def some_float(*args, **options):
    return tl.some_float()


@tl.forwards
def some_str(*args, **options):
    return tl.some_str()


@tl.forwards
def some_bytes(*args, **options):
    return tl.some_bytes()


@tl.forwards
def some_strings(*args, **options):
    return list(tl.some_items(tl.some_str()))


@tl.forwards
def unchanged(value, /, *args, **options):
    """Also a decorator that changes nothing, or a method that returns `self`."""
    return value


@tl.forwards
def decorator_factory(*args, **options):
    return unchanged


@tl.forwards
def decorator(*args, **options):
    """One that changes nothing, whether or not it is given options first."""
    return args[0] if len(args) == 1 and callable(args[0]) else unchanged


class Context:
    """A context manager that does nothing."""

    __init__ = __exit__ = nothing
    __enter__ = unchanged
