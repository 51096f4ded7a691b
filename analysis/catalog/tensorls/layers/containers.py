"""Mixins for layers that hold others. They keep a list or a dict, so that their length may be unknown.

The layer class after them gives `_entry_type`, and `_admit`, which checks a new entry and returns it.
"""

import tensorls as tl
from tensorls.tracing import TRACE, note_count


class Container:
    """Its entries are its members. A named entry is also an attribute."""

    __complete__ = True

    @tl.forwards
    def __setattr__(self, name, value):
        if not tl.is_unknown(value) and isinstance(value, self._entry_type):
            self.add_module(name, value)
        else:
            tl.object_setattr(self, name, value)

    def _members(self):
        others = [pair for pair in tl.slots(self) if tl.certainly(not isinstance(pair[1], self._entry_type))]
        return self._named_entries() + others

    def __getattr__(self, name):
        if tl.is_constant(name) and name.isdigit():
            for key, entry in self._named_entries():
                if tl.possibly(key == name):
                    return entry if tl.certainly(key == name) else getattr(tl.unknown(), name)
        raise AttributeError(name)

    def __missing_member__(self, name):
        for key, entry in self._named_entries():
            if tl.possibly(key == name):
                return entry if tl.is_constant(key) else tl.unknown()
        return super().__missing_member__(name)

    @tl.forwards
    def _mirror(self, name, entry):
        if tl.is_constant(name):
            tl.object_setattr(self, name, entry)


class EntrySequence(Container):
    __complete__ = True

    # The names of the leading entries. The others are named after their position.
    _names = ()

    def _start(self, entries):
        tl.object_setattr(self, "_entries", list(tl.map_items(self._admit, entries)))

    def _named_entries(self):
        names = self._names
        if not tl.is_exact(self._entries) or not tl.is_exact(names):
            return [(tl.some_str(), entry) for entry in self._entries]
        return [(names[i] if i < len(names) else str(i), entry) for i, entry in enumerate(self._entries)]

    @tl.forwards
    def add_module(self, name, module):
        entry = self._admit(module)
        names = self._names
        if len(names) != len(self._entries):
            names = tuple(key for key, _ in self._named_entries())
        # A name that is computed in a loop is taken to be new.
        if tl.certainly(name in names):
            self._entries[names.index(name)] = entry
        else:
            self._entries.append(entry)
            tl.object_setattr(self, "_names", names + (name,))
        self._mirror(name, entry)

    def __delattr__(self, name):
        if name in self._names:
            del self[self._names.index(name)]
        else:
            tl.object_delattr(self, name)

    def __len__(self):
        return len(self._entries)

    def __iter__(self):
        return tl.generator(self._entries)

    def __getitem__(self, index):
        if isinstance(index, slice):
            return self._slice(index)
        return self._entries[self._position(index)]

    def _position(self, index):
        if tl.is_tensor(index):
            index = int(index)
        if TRACE.recording:
            note_count(index)
        if tl.is_constant(index):
            count = len(self._entries)
            tl.require(isinstance(index, int), "invalid-argument", "the index must be an int, not {}", index)
            if tl.is_constant(count):
                tl.require(
                    -count <= index < count,
                    "index-out-of-range",
                    "index {} is outside {} entries",
                    index,
                    count,
                )
        return index

    def _slice(self, index):
        return self.__class__(self._entries[index])

    @tl.forwards
    def __setitem__(self, index, entry):
        index = self._position(index)
        self._entries[index] = self._admit(entry)
        if self._names and index % len(self._entries) < len(self._names):
            self._mirror(self._names[index % len(self._entries)], entry)

    def __delitem__(self, index):
        del self._entries[index]
        self._renumber()

    def _renumber(self):
        for name in self._names:
            if tl.is_constant(name):
                tl.object_delattr(self, name)
        tl.object_setattr(self, "_names", ())

    @tl.forwards
    def append(self, module):
        self._entries.append(self._admit(module))
        return self

    def extend(self, modules):
        self._entries.extend(tl.map_items(self._admit, modules))
        return self

    __iadd__ = extend

    @tl.forwards
    def insert(self, index, module):
        self._entries.insert(index, self._admit(module))
        self._renumber()
        return self

    def pop(self, key):
        entry = self[key]
        del self[key]
        return entry


class EntryMapping(Container):
    __complete__ = True

    def _start(self, entries):
        tl.object_setattr(self, "_entries", {})
        if entries is not None:
            self.update(entries)

    def _named_entries(self):
        return list(self._entries.items())

    @tl.forwards
    def add_module(self, name, module):
        if tl.is_constant(name):
            tl.require(isinstance(name, str), "invalid-argument", "the key must be a str, not {}", name)
        self._entries[name] = entry = self._admit(module)
        self._mirror(name, entry)

    __setitem__ = add_module

    def __getitem__(self, key):
        return self._entries[key]

    def __delitem__(self, key):
        del self._entries[key]
        if tl.is_constant(key):
            tl.object_delattr(self, key)

    def __delattr__(self, name):
        if name in self._entries:
            del self[name]
        else:
            tl.object_delattr(self, name)

    def __len__(self):
        return len(self._entries)

    def __iter__(self):
        return iter(self._entries)

    def __contains__(self, key):
        return key in self._entries

    def keys(self):
        return self._entries.keys()

    def values(self):
        return self._entries.values()

    def items(self):
        return self._entries.items()

    def pop(self, key):
        entry = self[key]
        del self[key]
        return entry

    def clear(self):
        for key in list(self._entries):
            del self[key]

    def update(self, modules):
        for name, entry in modules.items() if isinstance(modules, (dict, EntryMapping)) else modules:
            self.add_module(name, entry)
