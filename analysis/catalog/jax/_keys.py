"""Which random keys have been used. The note of a key tells in which call of a transformed function it is fresh.

A key that comes from outside is not marked: two branches, or two traces of one body, may well share it.
"""

import tensorls as tl

_USED = "used key"


class _Nesting:
    level = 0


NESTING = _Nesting()


def fresh_note():
    return f"key {NESTING.level}"


def is_key(x):
    note = tl.field(x, "note")
    return tl.is_constant(note) and isinstance(note, str) and (note == _USED or note.startswith("key "))


def renewed_note(x):
    """The note for a copy of `x` that enters or leaves a transformed function."""
    return fresh_note() if is_key(x) else None


def part_of(whole, part):
    return tl.like(part, note=fresh_note()) if is_key(whole) else part


def consume(key):
    if not tl.is_tensor(key) or not tl.called_by_user():
        return
    note = tl.field(key, "note")
    if tl.certainly(note == _USED):
        tl.warn("key-reuse", "this key has been used before and gives the same bits again; split it first")
    elif tl.certainly(note == fresh_note()):
        tl.update(key, note=_USED)
