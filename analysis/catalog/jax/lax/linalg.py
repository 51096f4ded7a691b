import tensorls as tl
from tensorls import linalg as _shapes

from .._core import JAX


def cholesky(x, *, symmetrize_input=True):
    return JAX.inv(x)


def eigh(x, *, lower=True, symmetrize_input=True, sort_eigenvalues=True, subset_by_index=None, implementation=None):
    """The vectors come first."""
    return tuple(JAX.eigh(x))[::-1] if subset_by_index is None else tl.unknown()


def triangular_solve(a, b, *, left_side=False, lower=False, transpose_a=False, conjugate_a=False, unit_diagonal=False):
    a, b = JAX.operand(a), JAX.operand(b)
    _shapes.square(a)
    return JAX.new(tl.shape(b), tl.same_dtype(a, b), a, b)
