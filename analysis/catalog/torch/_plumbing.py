"""Stand-ins for what has no effect on shapes in eager mode."""

import tensorls as tl


@tl.forwards
def do_nothing(*args, **kwargs):
    return None


@tl.forwards
def always_false(*args, **kwargs):
    return False


@tl.forwards
def undecided(*args, **kwargs):
    return tl.some_bool()


@tl.forwards
def some_amount(*args, **kwargs):
    return tl.some_size()


@tl.forwards
def unchanged(target, *args, **kwargs):
    return target


@tl.forwards
def decorator_factory(*args, **kwargs):
    return unchanged


@tl.forwards
def optional_decorator(target=None, *args, **kwargs):
    """Serves as `@decorator` and as `@decorator(options)`."""
    return unchanged if target is None or isinstance(target, (bool, str)) else target


class Inert:
    """A context manager and decorator that changes nothing."""

    @tl.forwards
    def __init__(self, *args, **kwargs):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        return False

    @tl.forwards
    def __call__(self, function):
        return function
