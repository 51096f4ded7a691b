import tensorls as tl
from tensorflow import linalg as _tf

from .._core import KERAS as _K
from .._core import operand as _operand
from .._core import operation as _operation

cholesky = cholesky_inverse = _operation(lambda x, upper=False: _tf.cholesky(_operand(x)))
det = _operation(lambda x: _tf.det(_operand(x)))
logdet = _operation(lambda x: _tf.logdet(_operand(x)))
slogdet = _operation(lambda x: tuple(_tf.slogdet(_operand(x))))
eig = _operation(lambda x: _tf.eig(_operand(x)))
eigh = _operation(lambda x: _tf.eigh(_operand(x)))
inv = _operation(lambda x: _tf.inv(_operand(x)))
pinv = _operation(lambda x, rcond=None: _tf.pinv(_operand(x)))
qr = _operation(lambda x, mode="reduced": _tf.qr(_operand(x), mode == "complete"))
matrix_rank = _operation(lambda x, tol=None: _tf.matrix_rank(_operand(x)))


@_operation
def norm(x, ord=None, axis=None, keepdims=False):
    x = _operand(x)
    return tl.reduce(_K, x, axis, keepdims, _K.averaged(tl.dtype(x)))


@_operation
def solve(a, b):
    a, b = _operand(a), _operand(b)
    if tl.rank(b) == tl.rank(a) - 1:
        return _K.squeeze(_tf.solve(a, _K.expand_dims(b, -1)), -1)
    return _tf.solve(a, b)


def solve_triangular(a, b, lower=False):
    return solve(a, b)


@_operation
def svd(x, full_matrices=True, compute_uv=True):
    values, left, right = _tf.svd(_operand(x), full_matrices)
    return (left, values, _tf.adjoint(right)) if compute_uv else values
