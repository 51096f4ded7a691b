import tensorls as tl
from tensorls import linalg as _shapes
from tensorls.framework import complex_dtype, real_dtype
from tensorls.shapes import any_shape

from ._core import ALIASES, PADDLE, axis_list, fresh, operand, operands, resized
from ._math import cdist, cross, matmul, vecdot
from ._shaping import diagonal, matrix_transpose

__aliases__ = ALIASES


def _real(x, shape):
    return fresh(shape, real_dtype(tl.dtype(operand(x))))


def vector_norm(x, p=2.0, axis=None, keepdim=False, name=None, *, dtype=None, out=None):
    x = operand(x)
    shape = tl.shape(tl.reduce(PADDLE, x, axis_list(axis), keepdim))
    return PADDLE.finish(_real(fresh((), PADDLE.dtype_of(dtype, tl.dtype(x))), shape), out)


def norm(x, p=None, axis=None, keepdim=False, out=None, dtype=None, name=None):
    return vector_norm(x, p, axis, keepdim, dtype=dtype, out=out)


def matrix_norm(x, p="fro", axis=(-2, -1), keepdim=False, name=None):
    return vector_norm(x, p, axis, keepdim)


def inv(x, name=None):
    return resized(x, _shapes.square(x))


def matrix_exp(x, name=None):
    return inv(x) if tl.certainly(tl.rank(x) > 0) else resized(x, tl.shape(x))


def cholesky(x, upper=False, name=None):
    return inv(x)


cholesky_inverse = cholesky


def matrix_power(x, n, name=None):
    return inv(x)


def pinv(x, rcond=1e-15, hermitian=False, name=None):
    return resized(
        x,
        any_shape() + _shapes.transposed(x)[-2:]
        if tl.is_tensor(rcond) or tl.is_unknown(rcond)
        else _shapes.transposed(x),
    )


def det(x, name=None):
    return resized(x, _shapes.determinant(x))


def slogdet(x, name=None):
    """The signs and the logarithms are stacked."""
    return resized(x, (2,) + _shapes.determinant(x))


def cond(x, p=None, name=None):
    return _real(x, _shapes.condition(x, p))


def matrix_rank(x, tol=None, hermitian=False, atol=None, rtol=None, name=None):
    return fresh(tl.broadcast(_shapes.matrices(operand(x))[0], tol, atol, rtol), "int64")


def eig(x, name=None):
    return tuple([fresh(shape, complex_dtype(tl.dtype(x))) for shape in _shapes.eigen(operand(x))])


def eigvals(x, name=None):
    return eig(x)[0]


def eigh(x, UPLO="L", name=None):
    values, vectors = _shapes.eigen(x)
    return _real(x, values), resized(x, vectors)


def eigvalsh(x, UPLO="L", name=None):
    return eigh(x)[0]


def svd(x, full_matrices=False, name=None, *, out=None):
    left, values, right = _shapes.svd(x, full_matrices)
    return resized(x, left), _real(x, values), resized(x, right)


def svdvals(x, name=None):
    return svd(x)[1] if tl.certainly(tl.rank(x) <= 3) else _real(x, any_shape())


def qr(x, mode="reduced", name=None):
    q, r = _shapes.qr(x, mode == "complete")
    return resized(x, r) if mode == "r" else (resized(x, q), resized(x, r))


def lu(x, pivot=True, get_infos=False, name=None):
    factors = resized(x, tl.shape(x)), fresh(_shapes.singular_values(x), "int32")
    return factors + (fresh(any_shape(), "int32"),) if get_infos else factors


def solve(x, y, left=True, name=None, *, out=None):
    if tl.rank(operand(y)) == 1:
        return PADDLE.finish(resized(x, _shapes.vector_solution(x, y)), out)
    return PADDLE.finish(resized(x, _shapes.solution(x, y, left)), out)


def triangular_solve(x, y, upper=True, transpose=False, unitriangular=False, name=None):
    return resized(x, _shapes.solution(x, operand(y)))


def cholesky_solve(x, y, upper=False, name=None):
    return triangular_solve(y, x)


def lstsq(x, y, rcond=None, driver=None, name=None):
    shape = _shapes.least_squares(x, operand(y), False)
    return (
        resized(x, shape if tl.certainly(len(shape) == 2) else any_shape()),
        tl.unknown(),
        tl.unknown(),
        tl.unknown(),
    )


def multi_dot(x, name=None):
    # Two vectors leave one element rather than none.
    shape = _shapes.chain(operands(x))
    return resized(x[0], shape if tl.certainly(len(shape) > 0) else any_shape())


def cov(x, rowvar=True, ddof=True, fweights=None, aweights=None, name=None):
    shape = tl.require_rank(operand(x), 1, 2)
    if not tl.is_exact(shape):
        return resized(x, any_shape())
    return resized(
        x, _shapes.covariance(1 if len(shape) == 1 else shape[0] if rowvar or shape[0] == 1 else shape[1])
    )


def corrcoef(x, rowvar=True, name=None):
    return cov(x, rowvar)


def householder_product(x, tau, name=None):
    return resized(x, tl.shape(x))
