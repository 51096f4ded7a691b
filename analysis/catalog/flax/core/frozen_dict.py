import tensorls as tl
from jax._trees import DictKey, Node


def _open(tree):
    names = tuple(tree)
    names = tuple(sorted(names)) if tl.is_constant(names) else names
    return Node(tl.map_items(tree.__getitem__, names), lambda children: FrozenDict(zip(names, children)), names, DictKey)


class FrozenDict:
    __pytree__ = (_open,)

    @tl.forwards
    def __init__(self, /, *arguments, **entries):
        self._dict = dict(*arguments, **entries)

    def __class_getitem__(cls, parameters):
        return cls

    def __stands_for__(self, cls):
        return cls.__name__ == "Mapping"

    def __getitem__(self, key):
        value = self._dict[key]
        return FrozenDict(value) if tl.certainly(isinstance(value, dict)) else value

    def __contains__(self, key):
        return key in self._dict

    def __iter__(self):
        return iter(self._dict)

    def __len__(self):
        return len(self._dict)

    def keys(self):
        return self._dict.keys()

    def items(self):
        return [(key, self[key]) for key in self._dict]

    @tl.forwards
    def get(self, key, default=None):
        return self[key] if key in self._dict else default

    def copy(self, add_or_replace=()):
        return FrozenDict({**self._dict, **dict(add_or_replace)})

    def pop(self, key):
        return FrozenDict({name: value for name, value in self._dict.items() if name != key}), self[key]

    def unfreeze(self):
        return unfreeze(self)


def freeze(xs):
    return FrozenDict(xs)


def unfreeze(x):
    if tl.is_unknown(x) or not isinstance(x, (dict, FrozenDict)):
        return x
    return {key: unfreeze(value) for key, value in x.items()}
