"""Branches and loops that become part of a graph, and the arrays that loops fill."""

import tensorls as tl
from tensorls.shapes import any_shape, has_rank

from . import nest
from ._autograph import is_data, require_same_type, require_steady
from ._core import MODE, Tensor, convert, data_size, dtype_of, new, shaped
from ._shapes import is_unranked, opened, require_fit, static_shape
from ._specs import TensorSpec
from .dtypes import as_dtype


def _loosened(value):
    """A loop variable inside the loop, where it has no one value."""
    return tl.like(convert(value), traced=True, contents=None, note=None) if is_data(value) else value


def _merged(first, second):
    if not is_data(first) or not is_data(second):
        return tl.either(first, second)
    first, second = convert(first), convert(second)
    if not has_rank(first) or not has_rank(second) or tl.rank(first) != tl.rank(second):
        return new(any_shape(), tl.dtype(first))
    sizes = [a if tl.certainly(a == b) else tl.open_size() for a, b in zip(tl.shape(first), tl.shape(second))]
    return new(tuple(sizes), tl.dtype(first))


def cond(pred, true_fn=None, false_fn=None, name=None):
    if not tl.certainly(MODE.graph) or not tl.is_tensor(pred):
        result = true_fn() if pred else false_fn()
    else:
        first, second = true_fn(), false_fn()
        require_same_type("the result", first, second, "in the first branch")
        result = tl.unknown() if tl.is_unknown(second) else nest.map_structure(_merged, first, second)
    is_single = not tl.is_unknown(result) and isinstance(result, (tuple, list)) and tl.certainly(len(result) == 1)
    return tl.unknown() if is_single else result


def switch_case(branch_index, branch_fns, default=None, name=None):
    branches = list(branch_fns.values()) if isinstance(branch_fns, dict) else list(branch_fns)
    if not all([callable(branch) for branch in branches]):
        return tl.unknown()
    return tl.either(*[branch() for branch in branches + ([] if default is None else [default])])


def _relaxed(value, invariant):
    if not is_data(value):
        return value
    return shaped(_loosened(value), opened(invariant.shape if isinstance(invariant, TensorSpec) else invariant))


def run_loop(cond, body, loop_vars, shape_invariants, maximum_iterations):
    def step(state):
        following = body(*state)
        return tuple(following) if tl.is_unknown(following) or nest.is_nested(following) else (following,)

    if tl.is_unknown(loop_vars) or not nest.is_nested(loop_vars):
        return tl.unknown()
    state = tuple(loop_vars)
    if tl.certainly(MODE.graph):
        state = nest._map(_loosened, state) if shape_invariants is None else nest._map(_relaxed, state, tuple(shape_invariants))
        cond(*state)
        for position, (before, after) in enumerate(zip(state, step(state))):
            require_steady(f"loop variable {position}", before, after)
    else:
        while (maximum_iterations is None or tl.some_bool()) and cond(*state):
            state = step(state)
    return state


def while_loop(cond, body, loop_vars, shape_invariants=None, parallel_iterations=10, back_prop=True, swap_memory=False,
               maximum_iterations=None, name=None):
    state = run_loop(cond, body, loop_vars, shape_invariants, maximum_iterations)
    return tl.either(list(state), state) if tl.certainly(len(state) > 1) else tl.unknown()


def _row(elems):
    return nest._map(lambda x: shaped(convert(x), tl.require_rank(convert(x), 1, None)[1:]), elems)


def _stacked(rows, elems):
    count = tl.size(convert(nest.flatten(elems)[0]), 0)
    return nest.map_structure(lambda x: new((count,) + tl.shape(convert(x)), tl.dtype(convert(x))), rows)


def map_fn(fn, elems, dtype=None, parallel_iterations=None, back_prop=True, swap_memory=False, infer_shape=True,
           name=None, fn_output_signature=None):
    if tl.is_unknown(elems):
        return tl.unknown()
    rows = fn(_row(elems))
    if dtype is None and fn_output_signature is None and tl.is_tensor(elems) and tl.is_tensor(rows):
        tl.require(tl.dtype(rows) == tl.dtype(elems), "dtype-mismatch",
                   "the function gives {} for elements of {}; say so with fn_output_signature", tl.dtype(rows), tl.dtype(elems))
    return _stacked(rows, elems)


def vectorized_map(fn, elems, fallback_to_while_loop=True, warn=True):
    return tl.unknown() if tl.is_unknown(elems) else _stacked(fn(_row(elems)), elems)


def foldl(fn, elems, initializer=None, parallel_iterations=10, back_prop=True, swap_memory=False, name=None):
    if tl.is_unknown(elems):
        return tl.unknown()
    row = _row(elems)
    state = row if initializer is None else nest._map(convert, initializer)
    return tl.join(fn(state, row), state) if tl.is_tensor(state) else fn(state, row)


foldr = foldl


def scan(fn, elems, initializer=None, parallel_iterations=10, back_prop=True, swap_memory=False, infer_shape=True,
         reverse=False, name=None):
    if tl.is_unknown(elems):
        return tl.unknown()
    row = _row(elems)
    return _stacked(fn(row if initializer is None else nest._map(convert, initializer), row), elems)


class TensorArray:
    """A write changes the array itself, as it does outside graphs, so that a loop keeps one object."""

    def __init__(self, dtype, size=None, dynamic_size=None, clear_after_read=None, tensor_array_name=None, handle=None,
                 flow=None, infer_shape=True, element_shape=None, colocate_with_first_write_call=True, name=None):
        self.dtype, self.dynamic_size, self._infer_shape = as_dtype(dtype), bool(dynamic_size), infer_shape
        self._size = data_size() if dynamic_size or size is None else tl.as_int(size)
        self._element = None if is_unranked(element_shape) else new(opened(element_shape), tl.dtype(self.dtype))

    def _store(self, shape):
        if self._element is not None and tl.certainly(self._infer_shape):
            require_fit(shape, static_shape(self._element), "the element")
        is_settled = tl.certainly(self._infer_shape)
        self._element = new(shape if is_settled else any_shape(), tl.dtype(self.dtype))
        return self

    def _element_shape(self):
        if tl.certainly(self._element is None):
            return any_shape()
        if self._element is None:
            raise ValueError  # An array is taken to be written before it is read.
        return tl.shape(self._element)

    def write(self, index, value, name=None):
        if tl.certainly(MODE.graph):
            if isinstance(index, Tensor):
                tl.require_dtype(index, "int32", "an index in a graph")
            if tl.result_is_discarded():
                tl.warn("discarded-result", "in a graph, write gives a new array: assign it, as in `array = array.write(i, x)`")
        if tl.is_constant(index) and tl.is_constant(self._size):
            tl.require(index < self._size, "index-out-of-range", "index {} is outside an array of size {}", index, self._size)
        return self._store(tl.shape(convert(value, tl.dtype(self.dtype)) if tl.is_tensor(value) else convert(value)))

    def unstack(self, value, name=None):
        return self._store(tl.shape(convert(value, tl.dtype(self.dtype)))[1:])

    def scatter(self, indices, value, name=None):
        return self.unstack(value)

    def read(self, index, name=None):
        return new(self._element_shape(), tl.dtype(self.dtype))

    def stack(self, name=None):
        return new((self._size,) + self._element_shape(), tl.dtype(self.dtype))

    def gather(self, indices, name=None):
        return new(tl.shape(convert(indices)) + self._element_shape(), tl.dtype(self.dtype))

    def concat(self, name=None):
        return new((data_size(),) + self._element_shape()[1:], tl.dtype(self.dtype))

    def size(self, name=None):
        return new((), "int32")

    def identity(self):
        return self

    def close(self, name=None):
        pass
