import tensorls as tl
from tensorls import linalg as _shapes
from tensorls.shapes import has_rank

from .._core import JAX


@tl.aliases(A="a")
def inv(a, *flags, **options):
    return JAX.inv(a)


cholesky = expm = inv


def det(a, overwrite_a=False, check_finite=True):
    return JAX.det(a)


def solve(a, b, *flags, **options):
    a, b = JAX.operand(a), JAX.operand(b)
    if has_rank(a) and has_rank(b) and tl.rank(b) > 1 and tl.rank(b) == tl.rank(a) - 1:
        return JAX.operand(tl.unknown())  # Versions differ in whether this is a batch of vectors.
    return JAX.solve(a, b)


solve_triangular = solve


def cho_factor(a, lower=False, overwrite_a=False, check_finite=True):
    return JAX.inv(a), lower


def cho_solve(c_and_lower, b, overwrite_b=False, check_finite=True):
    return solve(c_and_lower[0], b)


def lu_factor(a, overwrite_a=False, check_finite=True):
    x = JAX.inexact(a)
    return x, JAX.new(_shapes.singular_values(x), "int32", x)


def lu_solve(lu_and_piv, b, trans=0, overwrite_b=False, check_finite=True):
    return solve(lu_and_piv[0], b)


def lu(a, permute_l=False, overwrite_a=False, check_finite=True):
    x = JAX.inexact(a)
    factors = tl.map_items(lambda shape: JAX.shaped(x, shape), _shapes.lu(x))
    return factors[1:] if permute_l else factors


def eigh(a, b=None, lower=True, eigvals_only=False, *flags, **options):
    return JAX.eigvalsh(a) if eigvals_only else tuple(JAX.eigh(a))


def svd(a, full_matrices=True, compute_uv=True, overwrite_a=False, check_finite=True, lapack_driver="gesdd"):
    return tuple(JAX.svd(a, full_matrices)) if compute_uv else JAX.svdvals(a)


def block_diag(*arrs):
    blocks = JAX.operands(arrs)
    return JAX.new(_shapes.block_diagonal(blocks), tl.promote(JAX, *blocks), *blocks) if blocks else tl.unknown()
