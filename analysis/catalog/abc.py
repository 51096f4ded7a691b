import _inert
import tensorls as tl


class ABCMeta(type):
    __complete__ = True

    def register(cls, subclass):
        cls._virtual_subclasses = vars(cls).get("_virtual_subclasses", ()) + (subclass,)
        return subclass

    def __instancecheck__(cls, instance):
        return type(cls).__subclasscheck__(cls, type(instance))

    def __subclasscheck__(cls, other):
        """NotImplemented leaves the answer to inheritance."""
        is_registered = issubclass(other, tl.read_slot(cls, "_virtual_subclasses", ()))
        return is_registered if tl.possibly(is_registered) else NotImplemented


class ABC(metaclass=ABCMeta):
    __complete__ = True


def abstractmethod(function):
    """What a subclass gives is not known, though the empty body gives None."""

    @tl.forwards
    def abstract(*args, **keywords):
        result = function(*args, **keywords)
        return tl.unknown() if tl.certainly(result is None) else result

    abstract.__wrapped__ = function
    return abstract if tl.certainly(isinstance(function, type(abstract))) else function


update_abstractmethods = _inert.unchanged
abstractproperty = property
abstractclassmethod = classmethod
abstractstaticmethod = staticmethod


class StructuralMeta(ABCMeta):
    """Of classes that also accept any class with all their `_required_members`."""

    __complete__ = True

    def __subclasscheck__(cls, other):
        required = tl.read_slot(cls, "_required_members", None)
        if required is None:
            return ABCMeta.__subclasscheck__(cls, other)
        return all([_defines(other, name) for name in required])


def _defines(cls, name):
    if hasattr(type(cls), name):
        return any([name in vars(base) for base in cls.__mro__])
    return hasattr(cls, name)
