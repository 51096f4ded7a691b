from collections import namedtuple as _namedtuple

import tensorls as tl
from tensorls import linalg as _shapes
from tensorls.shapes import any_shape, has_rank, is_sequence

from ._core import INEXACT, NUMBER, ORDERED, complex_of, constant, finish, product_dtype, real, result, tensor
from ._products import matmul

__aliases__ = {"input": "A", "self": "A", "x": "A", "a": "A", "axis": "dim", "keepdims": "keepdim"}

_Eigen = _namedtuple("linalg_eig", "eigenvalues eigenvectors")
_Svd = _namedtuple("linalg_svd", "U S Vh")
_Qr = _namedtuple("linalg_qr", "Q R")
_Lu = _namedtuple("linalg_lu", "P L U")
_Slogdet = _namedtuple("linalg_slogdet", "sign logabsdet")
_Lstsq = _namedtuple("linalg_lstsq", "solution residuals rank singular_values")
_CholeskyEx = _namedtuple("linalg_cholesky_ex", "L info")
_InvEx = _namedtuple("linalg_inv_ex", "inverse info")
_SolveEx = _namedtuple("linalg_solve_ex", "result info")
_LuFactor = _namedtuple("linalg_lu_factor", "LU pivots")
_LuFactorEx = _namedtuple("linalg_lu_factor_ex", "LU pivots info")
_LdlFactor = _namedtuple("linalg_ldl_factor", "LD pivots")
_LdlFactorEx = _namedtuple("linalg_ldl_factor_ex", "LD pivots info")


class LinAlgError(RuntimeError): ...


def _inexact(value):
    x = tensor(value)
    tl.require_dtype(x, INEXACT)
    return x


def _like(x, shape, *others):
    return result(shape, tl.same_dtype(x, *others), x, *others)


def _real(x, shape):
    return result(shape, real(x), x)


def _info(x):
    return result(tl.shape(x)[:-2], "int32", x)


def inv(A, *, out=None):
    x = _inexact(A)
    return finish(_like(x, _shapes.square(x)), out)


def inv_ex(A, *, check_errors=False, out=None):
    return finish(_InvEx(inv(A), _info(A)), out)


def cholesky(A, *, upper=False, out=None):
    return inv(A, out=out)


def cholesky_ex(A, *, upper=False, check_errors=False, out=None):
    return finish(_CholeskyEx(inv(A), _info(A)), out)


def matrix_exp(A):
    return inv(A)


def matrix_power(A, n, *, out=None):
    x = tensor(A)
    return finish(_like(x, _shapes.square(x)), out)


def _with_tolerances(batch, *tolerances):
    """Tolerances given as tensors broadcast with the batch."""
    tensors = [tolerance for tolerance in tolerances if tl.is_tensor(tolerance)]
    for tolerance in tensors:
        tl.require_dtype(tolerance, ORDERED, "a tolerance")
    return tl.broadcast(batch, *tensors)


def pinv(A, rcond=None, hermitian=False, *, atol=None, rtol=None, out=None):
    x = _inexact(A)
    shape = _shapes.square(x) if hermitian else _shapes.transposed(x)
    batch = shape[:-2] if tl.certainly(tl.numel(x) == 0) else _with_tolerances(shape[:-2], rcond, atol, rtol)
    return finish(_like(x, batch + shape[-2:]), out)


def det(A, *, out=None):
    x = _inexact(A)
    return finish(_like(x, _shapes.determinant(x)), out)


def slogdet(A, *, out=None):
    sign = det(A)
    return finish(_Slogdet(sign, _real(sign, tl.shape(sign))), out)


def eig(A, *, out=None):
    x = _inexact(A)
    return finish(_Eigen(*[result(shape, complex_of(x), x) for shape in _shapes.eigen(x)]), out)


def eigvals(A, *, out=None):
    return finish(eig(A)[0], out)


def eigh(A, UPLO="L", *, out=None):
    x = _inexact(A)
    values, vectors = _shapes.eigen(x)
    return finish(_Eigen(_real(x, values), _like(x, vectors)), out)


def eigvalsh(A, UPLO="L", *, out=None):
    return finish(eigh(A)[0], out)


def svd(A, full_matrices=True, *, driver=None, out=None):
    x = _inexact(A)
    left, values, right = _shapes.svd(x, full_matrices)
    return finish(_Svd(_like(x, left), _real(x, values), _like(x, right)), out)


def svdvals(A, *, driver=None, out=None):
    return finish(svd(A)[1], out)


def qr(A, mode="reduced", *, out=None):
    x = _inexact(A)
    q, r = _shapes.qr(x, mode == "complete")
    return finish(_Qr(_like(x, (0,) if mode == "r" else q), _like(x, r)), out)


def lu(A, *, pivot=True, out=None):
    x = _inexact(A)
    permutation, lower, upper = _shapes.lu(x)
    return finish(_Lu(constant(_like(x, permutation if pivot else (0,))), _like(x, lower), _like(x, upper)), out)


def lu_factor(A, *, pivot=True, out=None):
    x = _inexact(A)
    return finish(_LuFactor(_like(x, tl.shape(x)), result(_shapes.singular_values(x), "int32", x)), out)


def lu_factor_ex(A, *, pivot=True, check_errors=False, out=None):
    return finish(_LuFactorEx(*lu_factor(A), _info(A)), out)


def ldl_factor(A, *, hermitian=False, out=None):
    return finish(_LdlFactor(*lu_factor(inv(A))), out)


def ldl_factor_ex(A, *, hermitian=False, check_errors=False, out=None):
    return finish(_LdlFactorEx(*ldl_factor(A), _info(A)), out)


def solve_triangular(A, B, *, upper, left=True, unitriangular=False, out=None):
    a, b = _inexact(A), tensor(B)
    return finish(result(_shapes.solution(a, b, left), tl.dtype(a), a, b), out)


def _solution(a, b, left=True):
    a, b = _inexact(a), tensor(b)
    return _like(a, _shapes.solution(a, b, left), b)


def lu_solve(LU, pivots, B, *, left=True, adjoint=False, out=None):
    tl.require_dtype(tensor(pivots), "int32", "pivots")
    tl.same_shape(_shapes.square(tensor(LU))[:-1], pivots)
    return finish(_solution(LU, B, left), out)


def ldl_solve(LD, pivots, B, *, hermitian=False, out=None):
    tl.require_dtype(tensor(pivots), "int", "pivots")
    tl.same_shape(_shapes.square(tensor(LD))[:-1], pivots)
    return finish(_solution(LD, B), out)


def _holds_vectors(a, b):
    return tl.rank(b) == 1 or tl.rank(b) == tl.rank(a) - 1 and tl.shape(b) == tl.shape(a)[:-1]


def solve(A, B, *, left=True, out=None):
    a, b = _inexact(A), tensor(B)
    _shapes.square(a)
    if not has_rank(a) or not has_rank(b):
        return finish(_like(a, any_shape(), b), out)
    shape = _shapes.vector_solution(a, b) if _holds_vectors(a, b) else _shapes.solution(a, b, left)
    return finish(_like(a, shape, b), out)


def solve_ex(A, B, *, left=True, check_errors=False, out=None):
    return finish(_SolveEx(solve(A, B, left=left), _info(A)), out)


@tl.aliases(input="A", b="B")
def lstsq(A, B, rcond=None, *, driver=None, out=None):
    a, b = _inexact(A), tensor(B)
    batch, rows, columns = _shapes.matrices(a)
    if not has_rank(a) or not has_rank(b):
        fit = _like(a, any_shape(), b)
        return _Lstsq(fit, _real(a, any_shape()), result(any_shape(), "int64", a), constant(_real(a, any_shape())))
    tl.require_rank(b, tl.rank(a) - 1, tl.rank(a), "the right-hand side")
    vector = tl.rank(b) < tl.rank(a)
    fit = _like(a, _shapes.least_squares(a, b, vector), b)
    if driver is None:
        driver = "gelsy" if tl.device(a) == "cpu" else "gels"
    residuals = (0,)
    if driver != "gelsy" and rows > columns:
        # The drivers that find the rank leave them out when it is not full.
        each = tl.shape(fit)[: len(batch)] + ((1,) if vector else tl.shape(fit)[-1:])
        residuals = each if driver == "gels" else any_shape() if batch else (tl.some_size(),)
    values = _shapes.singular_values(a) if driver in ("gelsd", "gelss") else (0,)
    rank = result((0,) if driver == "gels" else batch, "int64", a)
    return _Lstsq(fit, _real(a, residuals), rank, constant(_real(a, values)))


def tensorinv(A, ind=2, *, out=None):
    x = _inexact(A)
    return finish(_like(x, _shapes.tensor_inverse(x, ind)), out)


@tl.aliases(input="A", other="B")
def tensorsolve(A, B, dims=None, *, out=None):
    a, b = _inexact(A), tensor(B)
    return finish(_like(a, _shapes.tensor_solution(a, b, dims), b), out)


def householder_product(A, tau, *, out=None):
    x, tau = _inexact(A), tensor(tau)
    batch, rows, columns = _shapes.matrices(x)
    tl.same_shape(batch, tl.require_rank(tau, 1, None, "tau")[:-1])
    tl.require(rows >= columns >= tl.size(tau, -1), "shape-mismatch", "{} cannot hold the reflectors of {}", x, tau)
    return finish(_like(x, tl.shape(x), tau), out)


def matrix_rank(A, tol=None, hermitian=False, *, atol=None, rtol=None, out=None):
    x = _inexact(A)
    batch = _shapes.determinant(x) if hermitian else _shapes.matrices(x)[0]
    return finish(result(_with_tolerances(batch, tol, atol, rtol), "int64", x), out)


def cond(A, p=None, *, out=None):
    x = _inexact(A)
    return finish(_real(x, _shapes.condition(x, p)), out)


def _norm(x, shape, dtype, out):
    tl.require_dtype(x, INEXACT)
    return finish(result(shape, real(x if dtype is None else dtype), x), out)


def vector_norm(A, ord=2, dim=None, keepdim=False, *, dtype=None, out=None):
    x = tensor(A)
    axes = tl.axes(x, None if is_sequence(dim) and len(dim) == 0 else dim, scalar=True)
    shape = () if tl.certainly(tl.rank(x) == 0) else tl.reduced(x, None if dim is None else axes, keepdim)
    return _norm(x, shape, dtype, out)


def matrix_norm(A, ord="fro", dim=(-2, -1), keepdim=False, *, dtype=None, out=None):
    x = tensor(A)
    tl.require_rank(x, 2, None)
    tl.require(len(tl.axes(x, dim)) == 2, "invalid-axis", "a matrix norm takes two axes, not {}", dim)
    return _norm(x, _shapes.norm(x, ord, dim, keepdim), dtype, out)


def norm(A, ord=None, dim=None, keepdim=False, *, dtype=None, out=None):
    x = tensor(A)
    return _norm(x, _shapes.norm(x, ord, dim, keepdim), dtype, out)


def multi_dot(tensors, *, out=None):
    factors = tl.map_items(tensor, tensors)
    return finish(result(_shapes.chain(factors), product_dtype(*factors), *factors), out)


def cross(input, other, *, dim=-1, out=None):
    a, b = tensor(input), tensor(other)
    tl.require_dtype(a, NUMBER)
    tl.require(tl.rank(a) == tl.rank(b), "rank-mismatch", "{} and {} need the same rank", a, b)
    return finish(_like(a, _shapes.cross(a, b, dim), b), out)


def vecdot(x, y, *, dim=-1, out=None):
    a, b = _inexact(x), tensor(y)
    if tl.certainly(tl.rank(a) == 1 and tl.rank(b) == 1):
        tl.same_shape(a, b)
    shape = tl.broadcast(a, b)
    tl.axis(shape, dim, scalar=True)
    return finish(result(() if tl.certainly(len(shape) == 0) else tl.reduced(shape, dim), product_dtype(a, b), a, b), out)


def diagonal(A, *, offset=0, dim1=-2, dim2=-1):
    return tensor(A).diagonal(offset, dim1, dim2)


def vander(x, *, N=None):
    x = tensor(x)
    shape = (1,) if tl.certainly(tl.rank(x) == 0) else tl.shape(x)
    columns = shape[-1] if N is None else tl.as_int(N)
    tl.require(columns > 1, "invalid-argument", "needs at least 2 columns, not {}", columns)
    return result(shape + (columns,), "int64" if tl.dtype_kind(x) in ("int", "bool") else tl.dtype(x), x)
