import _inert


class ABCMeta(type):
    __complete__ = True

    def register(cls, subclass):
        cls._virtual_subclasses = vars(cls).get("_virtual_subclasses", ()) + (subclass,)
        return subclass


class ABC(metaclass=ABCMeta):
    __complete__ = True


abstractmethod = update_abstractmethods = _inert.unchanged
abstractproperty = property
abstractclassmethod = classmethod
abstractstaticmethod = staticmethod


class StructuralMeta(ABCMeta):
    """Of classes that also accept others: those in `_virtual_subclasses`, or with all `_required_members`."""

    __complete__ = True

    def __instancecheck__(cls, instance):
        return issubclass(type(instance), cls)

    def __subclasscheck__(cls, other):
        if cls in other.__mro__:
            return True
        own = vars(cls)
        if "_required_members" not in own:
            return issubclass(other, own.get("_virtual_subclasses", ()))
        return all([_defines(other, name) for name in cls._required_members])


def _defines(cls, name):
    if hasattr(type(cls), name):
        return any([name in vars(base) for base in cls.__mro__])
    return hasattr(cls, name)
