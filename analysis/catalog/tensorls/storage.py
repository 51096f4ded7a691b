"""Tensors that share memory. A write to one makes the known contents of the others stale."""

import tensorls as tl


def shared(view, base):
    """Records that `view` may use the memory of `base`, and returns it."""
    if tl.field(base, "contents") is not None and tl.is_tensor(view) and tl.is_tensor(base):
        tl.write_slot(view, "__base__", base)
        if tl.field(view, "contents") is not None and tl.certainly(tl.rank(view) > 0):
            tl.write_slot(base, "__views__", tl.read_slot(base, "__views__", ()) + (view,))
    return view


def shared_items(views, base):
    if tl.field(base, "contents") is not None and tl.is_exact(views):
        for view in views:
            shared(view, base)
    return views


def forget_shared_contents(x):
    base, views = tl.read_slot(x, "__base__", None), tl.read_slot(x, "__views__", None)
    if base is None and views is None:
        return
    for other in (base,) + (views or ()):
        if tl.is_tensor(other) and tl.field(other, "contents") is not None:
            forget_shared_contents(tl.update(other, contents=None))
