from tensorflow import _control as _tf


def cond(pred, true_fn, false_fn):
    return _tf.cond(pred, true_fn, false_fn)


def map(f, xs):
    return _tf.vectorized_map(f, xs)


def vectorized_map(function, elements):
    return _tf.vectorized_map(function, elements)
