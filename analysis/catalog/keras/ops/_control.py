import tensorls as tl
from tensorflow import _control as _tf
from tensorflow import nest as _nest

from .._core import operand as _operand


def cond(pred, true_fn, false_fn):
    return _tf.cond(pred, true_fn, false_fn)


def map(f, xs):
    return _tf.vectorized_map(f, xs)


def vectorized_map(function, elements):
    return _tf.vectorized_map(function, elements)


def while_loop(cond, body, loop_vars, maximum_iterations=None):
    is_single = tl.certainly(not _nest.is_nested(loop_vars))
    state = _tf.run_loop(cond, body, (loop_vars,) if is_single else loop_vars, None, maximum_iterations)
    return state[0] if is_single else state


def fori_loop(lower, upper, body_fun, init_val):
    return while_loop(lambda i, value: i < upper, lambda i, value: (i + 1, body_fun(i, value)), (lower, _nest._map(_operand, init_val)))[1]
