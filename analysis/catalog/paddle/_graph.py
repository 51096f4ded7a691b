"""What Paddle's AST mode demands of symbolic tensors, and of the branches and loops that depend on them."""

import tensorls as tl
from tensorls.tracing import is_traced, judge_flow

from . import _core


class building:
    """A graph promotes the operands of a product, which eager code does not."""

    def __enter__(self):
        self._outside = _core.PADDLE.in_graph
        _core.PADDLE.in_graph, _core.PADDLE.equal_product_dtypes = True, False

    def __exit__(self, *exception):
        _core.PADDLE.in_graph, _core.PADDLE.equal_product_dtypes = self._outside, not self._outside


def is_symbolic(value):
    return tl.certainly(_core.PADDLE.in_graph) and is_traced(value)


def require_eager(value, member):
    if is_symbolic(value):
        tl.fail("eager-only", "{} is symbolic under full_graph=True or jit.save, so it has no {}; "
                "do this outside the converted function", value, member)


def require_property(value, member):
    """Only a plain read is a fault: `hasattr` may ask."""
    if is_symbolic(value) and tl.calling_construct() is not None:
        raise AttributeError(member)
    require_eager(value, member)


def refuse_in(value, functions, advice):
    """These are not converted, as `float`, `len` and most of NumPy are."""
    if is_symbolic(value) and tl.certainly(tl.calling_construct() in functions):
        tl.fail("eager-only", "{} is symbolic under full_graph=True or jit.save, so it has no value; {}", value, advice)


def eager_only(member, method):
    def checked(self, *arguments, **options):
        require_eager(self, member)
        return method(self, *arguments, **options)

    return checked


def _is_a(value, kinds):
    return not tl.is_unknown(value) and tl.certainly(isinstance(value, kinds))


def _is_number(value):
    """A number that is not constant may have come from `item`, which gives a tensor in a graph."""
    return tl.is_constant(value) and _is_a(value, (int, float))


def _is_leaf(value):
    return tl.is_tensor(value) or _is_number(value)


def _differ(first, second):
    """Whether two results can certainly not be one output of a branch. Their sizes may differ."""
    if _is_a(first, (tuple, list)) and _is_a(second, (tuple, list)):
        if not tl.is_exact(first) or not tl.is_exact(second):
            return False
        return len(first) != len(second) or any([_differ(left, right) for left, right in zip(first, second)])
    if _is_a(first, (tuple, list, str)) or _is_a(second, (tuple, list, str)):
        return _is_leaf(first) or _is_leaf(second)
    if _is_number(first) and _is_number(second):
        return isinstance(first, float) != isinstance(second, float)
    if not _is_leaf(first) or not _is_leaf(second) or _core.is_foreign(first) or _core.is_foreign(second):
        return False
    both_tensors = tl.is_tensor(first) and tl.is_tensor(second)
    return tl.certainly(tl.rank(first) != tl.rank(second) or both_tensors and tl.dtype(first) != tl.dtype(second))


def _warn_undefined(name):
    tl.warn("traced-side-effect", "only one branch on this tensor gives {} a value, so tracing leaves an UndefinedVar "
            "in it; give it a tensor in both", name)


class _Judge:
    """Unlike other graphs, Paddle's lets a loop change the dtype and shape of its variables."""

    def __init__(self, condition):
        self._condition = condition

    def branches(self, name, first, second):
        if _is_a(first, str) and _is_a(second, str):
            tl.fail("graph-control-flow", "a branch on a tensor cannot choose the string {}; use a number", name)
        elif first is None and is_traced(second) or second is None and is_traced(first):
            _warn_undefined(name)
        elif tl.certainly(_differ(first, second)):
            if tl.is_tensor(first) and tl.is_tensor(second) and tl.certainly(tl.rank(first) == tl.rank(second)):
                first, second = tl.dtype(first), tl.dtype(second)
            elif isinstance(first, list) and isinstance(second, list):
                first, second = tuple(first), tuple(second)
            tl.fail("graph-control-flow", "{} is {} in the first branch, but {} in the second; a branch on a tensor "
                    "must keep the structure, rank and dtype", name, first, second)

    def one_branch(self, name):
        _warn_undefined(name)

    def loop_variable(self, name, before, after, has_invariants):
        if tl.certainly(tl.numel(self._condition) > 1):
            tl.fail("ambiguous-truth", "the condition of a graph loop must have one element, but is {}; "
                    "use .any() or .all()", self._condition)

    def list_changed(self, before, after):
        if tl.certainly(len(after) > len(before)) and _is_a(after[-1], (tuple, list, str)):
            tl.fail("graph-control-flow", "a list that grows in a graph loop holds only tensors, not {}; "
                    "keep one list for each tensor", after[-1])


def join_graph(condition):
    """The statement that tests this tensor becomes part of the graph."""
    judge_flow(_Judge(condition))
