"""tf.linalg."""

from collections import namedtuple

import tensorls as tl
from tensorls import linalg as rules
from tensorls.framework import complex_dtype, real_dtype
from tensorls.shapes import any_shape, is_sequence

from ._core import INEXACT, TF, alike, convert, dtype_of, new, of_kind, retyped, rewritten, shaped, sizes_of
from .math import l2_normalize

Qr = namedtuple("Qr", ("q", "r"))
Lu = namedtuple("Lu", ("lu", "p"))
LogMatrixDeterminant = namedtuple("LogMatrixDeterminant", ("sign", "log_abs_determinant"))


def matrix_transpose(a, name=None, conjugate=False):
    return shaped(convert(a), rules.transposed(convert(a)))


def adjoint(matrix, name=None):
    return matrix_transpose(matrix)


def matmul(a, b, transpose_a=False, transpose_b=False, adjoint_a=False, adjoint_b=False, a_is_sparse=False,
           b_is_sparse=False, output_type=None, grad_a=False, grad_b=False, name=None):
    if output_type is None and not a_is_sparse and not b_is_sparse:
        a, b = alike(a if tl.is_unknown(a) else convert(a), b)
    else:
        a, b = retyped(convert(a), dtype_of(output_type, tl.unknown())), retyped(convert(b), dtype_of(output_type, tl.unknown()))
    tl.require_rank(a, 2, None, "the first operand")
    tl.require_rank(b, 2, None, "the second operand")
    return tl.matmul(TF, matrix_transpose(a) if transpose_a or adjoint_a else a,
                     matrix_transpose(b) if transpose_b or adjoint_b else b)


def matvec(a, b, transpose_a=False, adjoint_a=False, a_is_sparse=False, b_is_sparse=False, name=None):
    a, b = alike(a, b)
    product = matmul(a, shaped(b, tl.shape(b) + (1,)), transpose_a, False, adjoint_a, False, a_is_sparse, b_is_sparse)
    return shaped(product, tl.shape(product)[:-1])


def einsum(equation, *inputs, **options):
    return tl.einsum(TF, equation, *alike(*inputs))


def tensordot(a, b, axes, name=None):
    a, b = alike(a, b)
    return new(rules.tensordot(a, b, axes), tl.dtype(a), a, b)


def cross(a, b, name=None):
    a, b = alike(a, b)
    return shaped(a, rules.cross(tl.same_shape(a, b), b, -1))


def norm(tensor, ord="euclidean", axis=None, keepdims=None, name=None):
    return tl.reduce(TF, of_kind(tensor, INEXACT) if ord in ("euclidean", 2) else convert(tensor), axis, bool(keepdims))


def normalize(tensor, ord="euclidean", axis=None, name=None):
    return rewritten(tensor), norm(tensor, ord, axis, True)


def global_norm(t_list, name=None):
    return new((), tl.dtype(t_list[0]) if is_sequence(t_list) and tl.is_tensor(t_list[0]) else tl.unknown())


def trace(x, name=None):
    return shaped(convert(x), rules.matrices(convert(x))[0])


def eye(num_rows, num_columns=None, batch_shape=None, dtype="float32", name=None):
    batch = () if batch_shape is None else sizes_of(batch_shape)
    return new(batch + sizes_of((num_rows, num_rows if num_columns is None else num_columns)), dtype_of(dtype))


def diag(diagonal, name=None, k=0, num_rows=-1, num_cols=-1, padding_value=0, align="RIGHT_LEFT"):
    x = convert(diagonal)
    shape = tl.require_rank(x, 1, None)
    if not isinstance(k, int) or num_rows != -1 or num_cols != -1:
        return shaped(x, any_shape())
    return shaped(x, shape[:-1] + rules.diagonal_matrix(shape[-1:], k))


def diag_part(input, name=None, k=0, padding_value=0, align="RIGHT_LEFT"):
    x = convert(input)
    return shaped(x, rules.diagonal(x, k, -2, -1) if isinstance(k, int) else any_shape())


def set_diag(input, diagonal, name=None, k=0, align="RIGHT_LEFT"):
    x, diagonal = alike(input, diagonal)
    tl.same_shape(diag_part(x, k=k), diagonal)
    return rewritten(x)


def tensor_diag(diagonal, name=None):
    x = convert(diagonal)
    return shaped(x, tl.shape(x) + tl.shape(x))


def tensor_diag_part(input, name=None):
    x = convert(input)
    return shaped(x, tl.shape(x)[: tl.rank(x) // 2])


def band_part(input, num_lower, num_upper, name=None):
    rules.matrices(convert(input))
    return rewritten(input)


def inv(input, adjoint=False, name=None):
    x = of_kind(input, INEXACT)
    return shaped(x, rules.square(x))


def cholesky(input, name=None):
    return inv(input)


expm = logm = sqrtm = cholesky


def det(input, name=None):
    x = of_kind(input, INEXACT)
    return shaped(x, rules.determinant(x))


def logdet(matrix, name=None):
    value = det(matrix)
    return retyped(value, real_dtype(tl.dtype(value)))


def slogdet(input, name=None):
    return LogMatrixDeterminant(det(input), det(input))


def eigh(tensor, name=None):
    x = of_kind(tensor, INEXACT)
    values, vectors = rules.eigen(x)
    return shaped(x, values), shaped(x, vectors)


def eig(tensor, name=None):
    return tl.map_items(lambda part: retyped(part, complex_dtype(tl.dtype(part))), eigh(tensor))


def eigvals(tensor, name=None):
    return eig(tensor)[0]


def eigvalsh(tensor, name=None):
    return eigh(tensor)[0]


def svd(tensor, full_matrices=False, compute_uv=True, name=None):
    x = of_kind(tensor, INEXACT)
    left, values, right = rules.svd(x, full_matrices)
    values = new(values, real_dtype(tl.dtype(x)), x)
    return (values, shaped(x, left), shaped(x, rules.transposed(right))) if compute_uv else values


def qr(input, full_matrices=False, name=None):
    x = of_kind(input, INEXACT)
    q, r = rules.qr(x, full_matrices)
    return Qr(shaped(x, q), shaped(x, r))


def lu(input, output_idx_type="int32", name=None):
    x = inv(input)
    return Lu(x, new(tl.shape(x)[:-1], dtype_of(output_idx_type), x))


def pinv(a, rcond=None, validate_args=False, name=None):
    return matrix_transpose(of_kind(a, INEXACT))


def matrix_rank(a, tol=None, validate_args=False, name=None):
    return retyped(trace(a), "int32")


def solve(matrix, rhs, adjoint=False, name=None):
    a, b = alike(matrix, rhs)
    return shaped(of_kind(a, INEXACT), rules.solution(a, b))


def triangular_solve(matrix, rhs, lower=True, adjoint=False, name=None):
    return solve(matrix, rhs)


def cholesky_solve(chol, rhs, name=None):
    return solve(chol, rhs)


def lstsq(matrix, rhs, l2_regularizer=0.0, fast=True, name=None):
    a, b = alike(matrix, rhs)
    return shaped(of_kind(a, INEXACT), rules.least_squares(a, b, False))
