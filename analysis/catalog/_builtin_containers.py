"""The containers that `builtins` exports."""

import tensorls as tl
from tensorls.tracing import TRACE, note_count, require_concrete
from tensorls.mistaken import missing_member, refuse_call_of_list, refuse_number


def _alias(cls, arguments):
    from types import GenericAlias

    return GenericAlias(cls, arguments)


@tl.forwards
def _count(self, item):
    return sum([other is item or other == item for other in self])


class tuple:
    __module__ = "builtins"
    __complete__ = True
    __missing_member__ = missing_member
    __layout__ = "tuple"
    __sub__ = __truediv__ = __pow__ = refuse_number
    __new__ = tl.tuple_new
    __class_getitem__ = classmethod(_alias)
    __len__, __iter__ = tl.primitive_len, tl.primitive_iter
    __getitem__, __contains__ = tl.primitive_getitem, tl.primitive_contains
    __add__, __radd__ = tl.primitive_add, tl.primitive_radd
    __mul__ = __rmul__ = tl.primitive_mul
    __eq__, __ne__, __lt__ = tl.primitive_eq, tl.primitive_ne, tl.primitive_lt
    __le__, __gt__, __ge__ = tl.primitive_le, tl.primitive_gt, tl.primitive_ge
    __repr__ = tl.primitive_repr
    index, count = tl.sequence_index, _count


class list:
    __module__ = "builtins"
    __complete__ = True
    __missing_member__ = missing_member
    __layout__ = "list"
    __lacks__ = refuse_call_of_list
    __sub__ = __truediv__ = __pow__ = refuse_number
    __init__ = tl.list_init
    __class_getitem__ = classmethod(_alias)
    __len__, __iter__ = tl.primitive_len, tl.primitive_iter
    __getitem__, __contains__ = tl.primitive_getitem, tl.primitive_contains
    __setitem__, __delitem__ = tl.primitive_setitem, tl.primitive_delitem
    __add__, __radd__, __iadd__ = tl.primitive_add, tl.primitive_radd, tl.primitive_iadd
    __mul__ = __rmul__ = tl.primitive_mul
    __eq__, __ne__, __lt__ = tl.primitive_eq, tl.primitive_ne, tl.primitive_lt
    __le__, __gt__, __ge__ = tl.primitive_le, tl.primitive_gt, tl.primitive_ge
    __repr__ = tl.primitive_repr
    append, extend, insert, pop = tl.list_append, tl.list_extend, tl.list_insert, tl.list_pop
    index, count = tl.sequence_index, _count

    def remove(self, item):
        tl.list_pop(self, tl.sequence_index(self, item))

    def clear(self):
        tl.list_init(self)

    def copy(self):
        return list(tl.primitive_iter(self))

    def reverse(self):
        tl.list_init(self, list.copy(self)[::-1])

    def sort(self, *, key=None, reverse=False):
        tl.list_init(self, sorted(tl.primitive_iter(self), key=key, reverse=reverse))


class range:
    __module__ = "builtins"
    __complete__ = True

    @tl.forwards
    def __new__(cls, *bounds):
        if tl.certainly(TRACE.active):
            require_concrete(bounds, "a range", "make the argument static, or use the framework's loop")
        if TRACE.recording:
            tl.map_items(note_count, bounds)
        return tl.range_new(cls, *bounds)

    __len__, __iter__ = tl.primitive_len, tl.primitive_iter
    __getitem__, __contains__ = tl.primitive_getitem, tl.primitive_contains
    index, count = tl.sequence_index, _count


class slice:
    __module__ = "builtins"
    __complete__ = True
    __new__ = tl.slice_new

    def indices(self, length):
        step = 1 if self.step is None else self.step
        first, last = (0, length) if step > 0 else (length - 1, -1)

        def clamped(bound, otherwise):
            if bound is None:
                return otherwise
            return min(max(bound + length if bound < 0 else bound, min(first, last)), max(first, last))

        return clamped(self.start, first), clamped(self.stop, last), step


def _union(self, *others):
    result = set(self)
    tl.set_update(result, *others)
    return _like(self, result)


def _intersection(self, *others):
    result = set(self)
    tl.set_intersection_update(result, *others)
    return _like(self, result)


def _difference(self, *others):
    result = set(self)
    tl.set_difference_update(result, *others)
    return _like(self, result)


def _symmetric_difference(self, other):
    return _like(self, set(self) ^ set(other))


def _like(model, items):
    return frozenset(items) if isinstance(model, frozenset) else items


def _issubset(self, other):
    return set(self) <= set(other)


def _issuperset(self, other):
    return set(self) >= set(other)


def _isdisjoint(self, other):
    return not set(self) & set(other)


class frozenset:
    __module__ = "builtins"
    __complete__ = True
    __layout__ = "set"
    __init__ = tl.set_update
    __class_getitem__ = classmethod(_alias)
    __len__, __iter__, __contains__ = tl.primitive_len, tl.primitive_iter, tl.primitive_contains
    __or__, __ror__, __sub__, __rsub__ = tl.primitive_or, tl.primitive_ror, tl.primitive_sub, tl.primitive_rsub
    __and__ = __rand__ = tl.primitive_and
    __xor__ = __rxor__ = tl.primitive_xor
    __eq__, __ne__, __lt__ = tl.primitive_eq, tl.primitive_ne, tl.primitive_lt
    __le__, __gt__, __ge__ = tl.primitive_le, tl.primitive_gt, tl.primitive_ge
    union = copy = _union
    intersection, difference, symmetric_difference = _intersection, _difference, _symmetric_difference
    issubset, issuperset, isdisjoint = _issubset, _issuperset, _isdisjoint


class set:
    __module__ = "builtins"
    __complete__ = True
    __layout__ = "set"
    __init__ = update = tl.set_update
    __class_getitem__ = classmethod(_alias)
    __len__, __iter__, __contains__ = tl.primitive_len, tl.primitive_iter, tl.primitive_contains
    __or__, __ror__, __sub__, __rsub__ = tl.primitive_or, tl.primitive_ror, tl.primitive_sub, tl.primitive_rsub
    __and__ = __rand__ = tl.primitive_and
    __xor__ = __rxor__ = tl.primitive_xor
    __eq__, __ne__, __lt__ = tl.primitive_eq, tl.primitive_ne, tl.primitive_lt
    __le__, __gt__, __ge__ = tl.primitive_le, tl.primitive_gt, tl.primitive_ge
    union = copy = _union
    intersection, difference, symmetric_difference = _intersection, _difference, _symmetric_difference
    issubset, issuperset, isdisjoint = _issubset, _issuperset, _isdisjoint
    add = tl.set_add
    intersection_update, difference_update = tl.set_intersection_update, tl.set_difference_update

    def symmetric_difference_update(self, other):
        shared = self & set(other)
        self.update(other)
        self.difference_update(shared)

    def discard(self, item):
        tl.set_difference_update(self, (item,))

    def remove(self, item):
        if item not in self:
            raise KeyError(item)
        self.discard(item)

    def pop(self):
        if not self:
            raise KeyError("pop from an empty set")
        item = tl.shuffled_items(self)[0]
        self.discard(item)
        return item

    def clear(self):
        tl.set_intersection_update(self, ())


class _DictView:
    __complete__ = True

    def __init__(self, mapping):
        self.mapping = mapping

    def __len__(self):
        return tl.primitive_len(self.mapping)

    def __contains__(self, item):
        return item in tuple(self)


class _SetView(_DictView):
    __complete__ = True
    __or__ = __ror__ = _union
    __and__ = __rand__ = _intersection
    __xor__ = __rxor__ = _symmetric_difference
    __sub__, __le__, __ge__, isdisjoint = _difference, _issubset, _issuperset, _isdisjoint

    def __rsub__(self, other):
        return _difference(other, self)

    def __eq__(self, other):
        return set(self) == set(other) if isinstance(other, (_SetView, set, frozenset)) else NotImplemented


class dict_keys(_SetView):
    __complete__ = True

    def __iter__(self):
        return tl.primitive_iter(self.mapping)

    def __contains__(self, key):
        return tl.primitive_contains(self.mapping, key)


class dict_items(_SetView):
    __complete__ = True

    def __iter__(self):
        return tl.dict_item_iterator(self.mapping)


class dict_values(_DictView):
    __complete__ = True

    def __iter__(self):
        return tl.dict_value_iterator(self.mapping)


class dict:
    __module__ = "builtins"
    __complete__ = True
    __missing_member__ = missing_member
    __layout__ = "dict"
    __init__ = update = tl.dict_update
    __class_getitem__ = classmethod(_alias)
    __len__, __iter__ = tl.primitive_len, tl.primitive_iter
    __getitem__, __contains__ = tl.primitive_getitem, tl.primitive_contains
    __setitem__, __delitem__ = tl.primitive_setitem, tl.primitive_delitem
    __or__, __ror__, __ior__ = tl.primitive_or, tl.primitive_ror, tl.primitive_ior
    __eq__, __ne__, __repr__ = tl.primitive_eq, tl.primitive_ne, tl.primitive_repr
    get, pop, setdefault, clear = tl.dict_get, tl.dict_pop, tl.dict_setdefault, tl.dict_clear

    def keys(self):
        return dict_keys(self)

    def values(self):
        return dict_values(self)

    def items(self):
        return dict_items(self)

    def copy(self):
        return dict(self)

    def popitem(self):
        if not self:
            raise KeyError("the dictionary is empty")
        key = tuple(tl.primitive_iter(self))[-1]
        return key, tl.dict_pop(self, key)

    @classmethod
    @tl.forwards
    def fromkeys(cls, keys, value=None):
        result = cls()
        for key in keys:
            result[key] = value
        return result
