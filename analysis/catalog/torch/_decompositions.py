"""The linear algebra that has a name in `torch` itself."""

from collections import namedtuple as _namedtuple

import tensorls as tl
from tensorls import linalg as _shapes
from tensorls.shapes import has_rank

from . import linalg as _linalg
from ._core import ALIASES, INEXACT, constant, finish, real, result, tensor

__aliases__ = ALIASES
__all__ = [
    "chain_matmul", "cholesky", "cholesky_inverse", "cholesky_solve", "cross", "det", "geqrf", "inverse", "logdet", "lu",
    "lu_solve", "lu_unpack", "matrix_exp", "matrix_power", "orgqr", "ormqr", "pca_lowrank", "pinverse", "qr", "slogdet",
    "svd", "svd_lowrank", "triangular_solve",
]

_Svd = _namedtuple("svd", "U S V")
_Geqrf = _namedtuple("geqrf", "a tau")
_TriangularSolve = _namedtuple("triangular_solve", "solution cloned_coefficient")

det = logdet = _linalg.det
inverse = _linalg.inv
matrix_exp = _linalg.matrix_exp
matrix_power = _linalg.matrix_power
slogdet = _linalg.slogdet


def cholesky(input, upper=False, *, out=None):
    return _linalg.cholesky(input, out=out)


cholesky_inverse = cholesky


def cholesky_solve(input, input2, upper=False, *, out=None):
    return finish(_linalg._solution(input2, input), out)


def triangular_solve(input, A, upper=True, transpose=False, unitriangular=False, *, out=None):
    solution = _linalg._solution(A, input)
    return finish(_TriangularSolve(solution, tl.like(solution, shape=tl.shape(solution)[:-2] + tl.shape(A)[-2:])), out)


def pinverse(input, rcond=1e-15):
    return _linalg.pinv(input)


def qr(input, some=True, *, out=None):
    return _linalg.qr(input, "reduced" if some else "complete", out=out)


def svd(input, some=True, compute_uv=True, *, out=None):
    left, values, right = _linalg.svd(input, not (some and compute_uv))
    if not compute_uv:
        left, right = constant(left), constant(right)
    return finish(_Svd(left, values, right.transpose(-2, -1)), out)


def svd_lowrank(A, q=6, niter=2, M=None):
    x = tensor(A)
    batch, rows, columns = _shapes.matrices(x)
    count = min(6 if q is None else q, rows, columns)
    left, right = [result(batch + (size, count), tl.dtype(x), x) for size in (rows, columns)]
    return left, result(batch + (count,), real(x), x), right


def pca_lowrank(A, q=None, center=True, niter=2):
    return svd_lowrank(A, q)


def lu(A, pivot=True, get_infos=False, out=None):
    factors = tuple(_linalg.lu_factor_ex(A))
    return factors if get_infos else factors[:2]


def lu_solve(input, LU_data, LU_pivots, *, out=None):
    return _linalg.lu_solve(LU_data, LU_pivots, input, out=out)


def lu_unpack(LU_data, LU_pivots, unpack_data=True, unpack_pivots=True, *, out=None):
    factors = _linalg.lu(LU_data, pivot=unpack_pivots)
    if unpack_pivots:
        tl.require_dtype(tensor(LU_pivots), "int32", "pivots")
    if unpack_data:
        return factors
    return type(factors)(factors[0], tl.like(factors[1], shape=(0,)), tl.like(factors[2], shape=(0,)))


def geqrf(input, *, out=None):
    x = tensor(input)
    dtype = tl.require_dtype(x, INEXACT)
    return finish(_Geqrf(result(tl.shape(x), dtype, x), result(_shapes.singular_values(x), dtype, x)), out)


def orgqr(input, input2, *, out=None):
    return _linalg.householder_product(input, input2, out=out)


def ormqr(input, input2, input3, left=True, transpose=False, *, out=None):
    x, tau, other = tensor(input), tensor(input2), tensor(input3)
    batch, rows, columns = _shapes.matrices(x)
    other_batch, other_rows, other_columns = _shapes.matrices(other)
    tl.same_shape(batch, other_batch)
    tl.same_size(rows, other_rows if left else other_columns)
    tl.same_shape(batch + (min(rows, columns),), tau)
    return finish(result(tl.shape(other), tl.same_dtype(x, tau, other), x, tau, other), out)


def chain_matmul(*matrices, out=None):
    if len(matrices) == 1:
        return tl.unknown() if not tl.is_tensor(matrices[0]) else finish(tl.like(matrices[0], dtype=tl.dtype(matrices[0] if out is None else out)), out)
    return _linalg.multi_dot(matrices, out=out)


def cross(input, other, dim=None, *, out=None):
    if dim is not None:
        return _linalg.cross(input, other, dim=dim, out=out)
    a, b = tensor(input), tensor(other)
    if has_rank(a) and tl.is_constant(tl.shape(a)):
        tl.require(3 in tl.shape(a), "shape-mismatch", "{} has no axis of size 3", a)
        return _linalg.cross(a, b, dim=tl.shape(a).index(3), out=out)
    return finish(result(tl.broadcast(a, b), tl.same_dtype(a, b), a, b), out)
