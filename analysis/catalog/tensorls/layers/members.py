"""Lists and views of a layer's named members."""

import tensorls as tl


def qualified(prefix, name):
    return prefix + "." + name if prefix else name


def distinct(pairs):
    """The (name, value) pairs without those whose value came before."""
    if not tl.is_exact(pairs):
        return pairs
    if tl.are_distinct_objects(pairs):
        return list(pairs)
    seen = set()
    kept = []
    for pair in pairs:
        if not tl.certainly(pair[1] in seen):
            kept.append(pair)
            seen.add(pair[1])
    return kept


class MemberView(dict):
    """`_modules`, `_parameters` or `_buffers`: a snapshot whose changes reach the module."""

    def __init__(self, module, pairs, register):
        dict.__init__(self, pairs)
        self._module = module
        self._register = register

    @tl.forwards
    def __setitem__(self, name, value):
        dict.__setitem__(self, name, value)
        self._register(name, value)

    def __delitem__(self, name):
        dict.__delitem__(self, name)
        delattr(self._module, name)

    def pop(self, name, *default):
        if name not in self:
            return dict.pop(self, name, *default)
        value = self[name]
        del self[name]
        return value

    def update(self, other=(), **more):
        for name, value in dict(other, **more).items():
            self[name] = value
