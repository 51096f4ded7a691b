import _inert
import tensorls as tl

reduce = tl.fold_items
WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")


class partial:
    __complete__ = True

    @tl.forwards
    def __init__(self, func, /, *args, **keywords):
        if tl.certainly(type(func) is partial):
            func, args, keywords = func.func, func.args + args, {**func.keywords, **keywords}
        self.func = func
        self.args = args
        self.keywords = keywords

    @tl.forwards
    def __call__(self, /, *args, **keywords):
        if keywords:
            return self.func(*self.args, *args, **{**self.keywords, **keywords})
        return self.func(*self.args, *args, **self.keywords)


class partialmethod:
    __init__ = partial.__init__

    def __get__(self, instance, owner=None):
        return self if instance is None else partial(self.func, instance, *self.args, **self.keywords)


@tl.forwards
def update_wrapper(wrapper, wrapped, assigned=WRAPPER_ASSIGNMENTS, updated=("__dict__",)):
    if not tl.is_unknown(wrapped) and not tl.is_unknown(wrapper):
        wrapper.__name__ = getattr(wrapped, "__name__", "wrapper")
        if updated and not isinstance(wrapped, type):
            for name, value in tl.slots(wrapped):
                if name != "__dialect__":
                    setattr(wrapper, name, value)
    wrapper.__wrapped__ = wrapped
    return wrapper


@tl.forwards
def wraps(wrapped, assigned=WRAPPER_ASSIGNMENTS, updated=("__dict__",)):
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def cache(function):
    """Only results that can be changed are kept: for others, calling again gives the same."""
    kept = {}

    @tl.forwards
    def cached(*args, **keywords):
        if keywords or not tl.is_constant(args):
            return function(*args, **keywords)
        if tl.certainly(args in kept):
            return kept[args]
        result = function(*args)
        if not tl.is_constant(result):
            kept[args] = result
        return result

    cached.cache_clear = kept.clear
    cached.cache_info = _inert.unknown
    return update_wrapper(cached, function)


def lru_cache(maxsize=128, typed=False):
    return cache(maxsize) if callable(maxsize) else cache


class cached_property:
    def __init__(self, func):
        self.func = func
        self.attrname = func.__name__

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        vars(instance)[self.attrname] = value = self.func(instance)
        return value


def singledispatch(function):
    implementations = {}

    def dispatch(cls):
        for base in cls.__mro__:
            if base in implementations:
                return implementations[base]
        for base, implementation in implementations.items():
            if issubclass(cls, base):
                return implementation
        return function

    def register(cls, implementation=None):
        if implementation is None and not hasattr(cls, "__mro__") and not hasattr(cls, "__args__"):
            cls, implementation = next(iter(cls.__annotations__.values())), cls
        if implementation is None:
            return lambda implementation: register(cls, implementation)
        implementations[cls] = implementation
        return implementation

    def dispatcher(subject, /, *args, **keywords):
        chosen = tl.unknown() if tl.is_unknown(subject) else dispatch(type(subject))
        return chosen(subject, *args, **keywords)

    dispatcher.register, dispatcher.dispatch = register, dispatch
    return update_wrapper(dispatcher, function)


def total_ordering(cls):
    own = vars(cls)
    if "__lt__" in own and "__le__" not in own:
        cls.__le__ = lambda self, other: self < other or self == other
    if "__lt__" in own and "__ge__" not in own:
        cls.__ge__ = lambda self, other: not self < other
    if "__lt__" in own and "__gt__" not in own:
        cls.__gt__ = lambda self, other: not self < other and self != other
    return cls


def cmp_to_key(compare):
    class Key:
        __complete__ = True

        def __init__(self, value):
            self.value = value

        def __lt__(self, other):
            return compare(self.value, other.value) < 0

    return Key
