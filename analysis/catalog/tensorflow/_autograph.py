"""What a graph demands of the variables of its branches and loops."""

import tensorls as tl
from tensorls.shapes import has_rank
from tensorls.tracing import judge_flow

from . import nest
from ._core import MODE, convert


def is_data(value):
    return not tl.is_unknown(value) and (tl.is_tensor(value) or isinstance(value, (int, float)))


def require_same_type(name, first, second, where):
    """What a graph demands of a value on two paths that meet."""
    if tl.is_unknown(first) or tl.is_unknown(second):
        return
    if nest.is_nested(first) and nest.is_nested(second):
        tl.require(len(first) == len(second), "graph-control-flow", "{} has {} items {}, but then {}",
                   name, len(first), where, len(second))
        if isinstance(first, (tuple, list)) and isinstance(second, (tuple, list)) and tl.is_exact(first) and tl.is_exact(second):
            for left, right in zip(first, second):
                require_same_type(name, left, right, where)
    elif first is None and is_data(second) or second is None and is_data(first):
        tl.fail("graph-control-flow", "{} is {} {}, but then {}", name, first, where, second)
    elif is_data(first) and is_data(second):
        first, second = convert(first), convert(second)
        tl.require(tl.dtype(first) == tl.dtype(second), "graph-control-flow", "{} is {} {}, but then {}",
                   name, tl.dtype(first), where, tl.dtype(second))


def require_steady(name, before, after):
    """Without an invariant, a loop variable must keep its dtype and what is known of its shape."""
    require_same_type(name, before, after, "before the loop")
    if not tl.is_tensor(before) or not tl.is_tensor(after) or not has_rank(before) or not has_rank(after):
        return
    changes = tl.rank(before) != tl.rank(after) or any(
        [tl.is_constant(old) and (tl.is_open(now) or tl.certainly(old != now)) for old, now in zip(tl.shape(before), tl.shape(after))])
    if changes:
        tl.fail("graph-control-flow", "{} enters the loop as {}, but is {} after one pass; give shape_invariants", name, before, after)


class _Judge:
    def branches(self, name, first, second):
        require_same_type(name, first, second, "in the first branch")

    def one_branch(self, name):
        tl.fail("graph-control-flow", "{} is used later, so both branches on this tensor must give it a value", name)

    def loop_variable(self, name, before, after, has_invariants):
        if before is not None:
            if has_invariants:
                require_same_type(name, before, after, "before the loop")
            else:
                require_steady(name, convert(before) if is_data(before) else before, after)

    def list_changed(self, before, after):
        if tl.certainly(len(after) > len(before)) and tl.is_tensor(after[-1]):
            tl.warn("traced-side-effect", "the body of this graph loop is traced once, so a Python list cannot collect "
                    "its tensors; use tf.TensorArray")


_JUDGE = _Judge()


def join_graph():
    """AutoGraph makes the statement that tests or iterates a traced value part of the graph."""
    if tl.certainly(MODE.autograph):
        judge_flow(_JUDGE)
