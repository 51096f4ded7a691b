"""No file is read, but loading what the program has just saved gives back its structure."""

import tensorls as tl
from tensorls.tracing import note_effect


class _LastSaved:
    target = None
    value = None


_LAST = _LastSaved()


@tl.forwards
def _copied(value, keeps_device):
    if tl.is_tensor(value):
        device = tl.device(value) if keeps_device else tl.unknown()
        return tl.like(value, device=device, contents=None, note=None, contiguous=None)
    if tl.certainly(isinstance(value, dict) and type(value).__name__ in ("dict", "OrderedDict")):
        return type(value)([(key, _copied(item, keeps_device)) for key, item in value.items()])
    return tl.unknown()


@tl.forwards
def _is_last_target(f):
    if tl.is_unknown(f):
        return False
    return tl.certainly(f == _LAST.target if tl.is_constant(f) else f is _LAST.target)


@tl.forwards
def save(obj, f, *args, **options):
    note_effect("file")
    # A stream that is written twice holds both objects.
    appends = _is_last_target(f) and not tl.certainly(isinstance(f, str))
    _LAST.target, _LAST.value = f, tl.unknown() if appends else _copied(obj, True)


@tl.forwards
def load(f, map_location=None, *args, **options):
    return _copied(_LAST.value, tl.certainly(map_location is None)) if _is_last_target(f) else tl.unknown()
