"""Branches and loops. Their functions are traced whatever the predicate or the count."""

import tensorls as tl

from .._core import JAX, static
from .._tracing import as_array, emitted, nested, require_same_types, reshaped, staged
from .._transforms import Mapping
from .._trees import node_of, walk

_CARRY = ("the initial state", "the state after a step")


def _chosen(branches, operands, operand):
    operands = operands if operand is ... else (operand,)
    results = tl.map_items(lambda branch: emitted(staged(branch, *operands)), branches)
    if not tl.is_exact(results):
        return results[0]
    result = results[0]
    for other in results[1:]:
        result = require_same_types(result, other, None, ("the result of one branch", "that of another"))
    return result


@tl.forwards
def cond(pred, true_fun, false_fun, *operands, operand=...):
    tl.require_rank(JAX.operand(pred), 0, 0, "the predicate")
    if not tl.possibly(callable(true_fun)):
        if len(operands) == 2:  # The old form, with an operand before each function.
            return tl.unknown()
        tl.fail("invalid-argument", "the branches must be functions, but one is {}", true_fun)
    return _chosen((true_fun, false_fun), operands, operand)


@tl.forwards
def switch(index, branches, *operands, operand=...):
    tl.require_rank(JAX.operand(index), 0, 0, "the index")
    tl.require_dtype(JAX.operand(index), "int", "the index")
    return _chosen(branches, operands, operand)


class _Promotion:
    """A weak leaf of the initial state takes the dtype that the body gives it."""

    happened = False

    def leaf(self, before, after):
        if not tl.is_tensor(before) or not tl.possibly(tl.field(before, "weak")) or node_of(after) is not None:
            return before
        after = as_array(after)
        dtype = tl.unknown() if after is None else tl.promote(JAX, before, after)
        if tl.certainly(dtype == tl.dtype(before)):
            return before
        self.happened = True
        return JAX.retyped(before, dtype)


def _loop(step, initial):
    """`step(state)` gives the next state and an output. This gives the last state and one output."""
    state, promotion = emitted(initial), _Promotion()
    after, output = step(state)
    state = walk(promotion.leaf, state, (after,), code="loop-carry-mismatch")
    if promotion.happened:
        after, output = step(state)
    return require_same_types(state, after, "loop-carry-mismatch", _CARRY), output


def _pair(result):
    if tl.is_tensor(result) and tl.possibly(tl.rank(result) == 0) or tl.certainly(isinstance(result, (tuple, list)) and len(result) != 2):
        tl.fail("invalid-argument", "the body must return a pair of the state and an output, but it returns {}", result)
    state, output = result
    return state, output


def _rows(mapping, tree):
    return walk(lambda leaf: mapping.take(leaf, 0), tree)


@tl.forwards
def scan(f, init, xs=None, length=None, reverse=False, unroll=1, _split_transpose=False):
    mapping = Mapping(None if length is None else int(static(length)))
    row = _rows(mapping, xs)
    state, output = _loop(lambda state: _pair(staged(f, state, row)), init)
    return state, mapping.stack(output, 0)


@tl.forwards
def map(f, xs, *, batch_size=None):
    mapping = Mapping()
    return mapping.stack(staged(f, _rows(mapping, xs)), 0)


@tl.forwards
def while_loop(cond_fun, body_fun, init_val):
    def step(state):
        test = JAX.operand(emitted(staged(cond_fun, state)))
        tl.require_rank(test, 0, 0, "the condition")
        tl.require_dtype(test, "bool", "the condition")
        return staged(body_fun, state), None

    return _loop(step, init_val)[0]


@tl.forwards
def fori_loop(lower, upper, body_fun, init_val, *, unroll=None):
    bounds = tl.elementwise(JAX, "same", lower, upper)
    index = JAX.shaped(bounds, tl.require_rank(bounds, 0, 0, "a bound"))
    return _loop(lambda state: (staged(body_fun, index, state), None), init_val)[0]


@tl.forwards
def associative_scan(fn, elems, reverse=False, axis=0):
    # The function sees slices of many lengths.
    size = tl.some_size()
    part = reshaped(elems, lambda x: tl.with_size(x, axis, size))
    with nested():
        fn(part, emitted(part))
    return emitted(elems)
