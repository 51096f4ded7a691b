"""Saving and loading the tensors of a module."""

import tensorls as tl
from tensorls.mistaken import Lacking
from collections import namedtuple

from ..parameter import is_lazy
from ._members import own_buffers, own_parameters


class _IncompatibleKeys(namedtuple("IncompatibleKeys", ["missing_keys", "unexpected_keys"])):
    eval = train = to = cuda = parameters = Lacking("load_state_dict returns a report on the keys, not the module")


def saved_tensors(module, prefix=""):
    """(key, owner, name, tensor) for each entry of the state dict."""
    found = []
    for path, owner in module.named_modules(remove_duplicate=False):
        start = prefix + path + "." if path else prefix
        found += [(start + name, owner, name, value) for name, value in own_parameters(owner)]
        found += [
            (start + name, owner, name, value)
            for name, value in own_buffers(owner)
            if name not in owner._transient_names
            and not tl.certainly(getattr(value, "persistent", True) is False)
        ]
    return found


def load_state(module, state, strict, assign):
    if tl.is_unknown(state) and not assign:
        return _IncompatibleKeys(list(tl.some_items(tl.some_str())), list(tl.some_items(tl.some_str())))
    checked = tl.certainly(isinstance(state, dict)) and all(
        part._loads_plainly() for part in module.modules()
    )
    saved = saved_tensors(module)
    for key, _, _, value in saved:
        if tl.certainly(checked and key in state and not is_lazy(value)):
            _require_fit(key, value, state[key])
        if assign and tl.is_tensor(value):
            tl.update(value, dtype=tl.unknown(), device=tl.unknown())
    keys = tuple(entry[0] for entry in saved)
    if tl.certainly(checked and strict) and tl.is_constant(keys) and tl.is_constant(tuple(state)):
        missing = [key for key in keys if key not in state and not key.endswith("num_batches_tracked")]
        if missing:
            tl.fail(
                "invalid-argument",
                "the state dict lacks {} of the module's keys, such as {}",
                len(missing),
                missing[0],
            )
        unexpected = [key for key in state if key not in keys]
        if unexpected:
            tl.fail(
                "invalid-argument",
                "the module lacks {} of the state dict's keys, such as {}",
                len(unexpected),
                unexpected[0],
            )
    return load_state(module, tl.unknown(), False, False)


def _require_fit(key, value, loaded):
    if (
        tl.is_tensor(value)
        and tl.is_tensor(loaded)
        and tl.certainly(tl.rank(value) > 0 and tl.shape(value) != tl.shape(loaded))
    ):
        tl.fail("shape-mismatch", "{} is {} in the state dict, but {} in the module", key, loaded, value)
