"""The `linalg` module. A name that the top level has too begins with `linalg_`."""

from collections import namedtuple

import tensorls as tl
from tensorls import linalg
from tensorls.framework import real_dtype
from tensorls.shapes import any_shape, has_rank

from .base import ArrayBase

EigResult = namedtuple("EigResult", "eigenvalues eigenvectors")
EighResult = namedtuple("EighResult", "eigenvalues eigenvectors")
QRResult = namedtuple("QRResult", "Q R")
SlogdetResult = namedtuple("SlogdetResult", "sign logabsdet")
SVDResult = namedtuple("SVDResult", "U S Vh")


class LinearAlgebra(ArrayBase):
    def inexact(self, a):
        """The operand in the dtype in which a decomposition works."""
        x = self.operand(a)
        return self.retyped(x, self.averaged(tl.dtype(x)))

    def _real(self, x, shape):
        return self.new(shape, real_dtype(tl.dtype(x)), x)

    def eigen_dtype(self, x):
        return self.complex_of(tl.dtype(x))

    def inv(self, a):
        x = self.inexact(a)
        return self.shaped(x, linalg.square(x))

    def cholesky(self, a, *, upper=False, **options):
        return self.inv(a)

    def pinv(self, a, rcond=None, hermitian=False, **options):
        x = self.inexact(a)
        return self.shaped(x, linalg.square(x) if hermitian else linalg.transposed(x))

    def matrix_power(self, a, n):
        x = self.operand(a)
        return self.inv(x) if tl.as_int(n, "the exponent") < 0 else self.shaped(x, linalg.square(x))

    def det(self, a):
        x = self.inexact(a)
        return self.shaped(x, linalg.determinant(x))

    def slogdet(self, a, **options):
        sign = self.det(a)
        return SlogdetResult(sign, self._real(sign, tl.shape(sign)))

    def eig(self, a):
        x = self.inexact(a)
        return EigResult(*[self.new(shape, self.eigen_dtype(x), x) for shape in linalg.eigen(x)])

    def eigvals(self, a):
        return self.eig(a)[0]

    def eigh(self, a, UPLO="L", **options):
        x = self.inexact(a)
        values, vectors = linalg.eigen(x)
        return EighResult(self._real(x, values), self.shaped(x, vectors))

    def eigvalsh(self, a, UPLO="L", **options):
        return self.eigh(a)[0]

    def svd(self, a, full_matrices=True, compute_uv=True, hermitian=False, **options):
        x = self.inexact(a)
        left, values, right = linalg.svd(x, full_matrices)
        values = self._real(x, values)
        return SVDResult(self.shaped(x, left), values, self.shaped(x, right)) if compute_uv else values

    def svdvals(self, x):
        return self.svd(x, compute_uv=False)

    def qr(self, a, mode="reduced"):
        x = self.inexact(a)
        if mode == "raw":
            return self.shaped(x, linalg.transposed(x)), self.shaped(x, linalg.singular_values(x))
        q, r = linalg.qr(x, mode == "complete")
        return self.shaped(x, r) if mode == "r" else QRResult(self.shaped(x, q), self.shaped(x, r))

    def cond(self, x, p=None):
        x = self.inexact(x)
        return self._real(x, linalg.condition(x, p))

    def matrix_rank(self, A, tol=None, hermitian=False, **options):
        x = self.operand(A)
        if not tl.certainly(tl.rank(x) >= 2):
            return tl.unknown()
        batch = linalg.determinant(x) if hermitian else linalg.matrices(x)[0]
        return self.new(batch if tol is None else tl.broadcast(batch, self.operand(tol)), self.default_int, x)

    def solve(self, a, b):
        a, b = self.inexact(a), self.inexact(b)
        if not has_rank(b):
            linalg.square(a)
            return self.product(lambda a, b: any_shape(), a, b)
        return self.product(linalg.vector_solution if tl.rank(b) == 1 else linalg.solution, a, b)

    def lstsq(self, a, b, rcond=None, **options):
        a, b = self.inexact(a), self.inexact(b)
        tl.require_rank(a, 2)
        tl.require_rank(b, 1, 2)
        fit = self.product(lambda a, b: linalg.least_squares(a, b, tl.rank(b) == 1) if has_rank(b) else any_shape(), a, b)
        residuals = self._real(fit, (0 if tl.certainly(tl.size(a, 0) <= tl.size(a, 1)) else tl.some_size(),))
        return fit, residuals, self.new((), "int32", a), self._real(fit, linalg.singular_values(a))

    def tensorinv(self, a, ind=2):
        x = self.inexact(a)
        return self.shaped(x, linalg.tensor_inverse(x, ind))

    def tensorsolve(self, a, b, axes=None):
        return self.product(linalg.tensor_solution, self.inexact(a), self.inexact(b), axes)

    def multi_dot(self, arrays, *, out=None, **options):
        factors = self.operands(arrays)
        if tl.certainly(len(factors) == 2):
            return self.dot(*factors, out=out)
        return self.finish(self.new(linalg.chain(factors), tl.promote(self, *factors), *factors), out)

    def norm(self, x, ord=None, axis=None, keepdims=False):
        x = self.inexact(x)
        return self._real(x, linalg.norm(x, ord, axis, keepdims))

    def matrix_norm(self, x, *, keepdims=False, ord="fro"):
        return self.norm(x, ord, (-2, -1), keepdims)

    def vector_norm(self, x, *, axis=None, keepdims=False, ord=2):
        x = self.inexact(x)
        return self._real(x, tl.reduced(x, axis, keepdims))

    def linalg_diagonal(self, x, *, offset=0):
        return self.diagonal(x, offset, -2, -1)

    def linalg_trace(self, x, *, offset=0, dtype=None):
        return self.trace(x, offset, -2, -1, dtype)

    def linalg_cross(self, x1, x2, *, axis=-1):
        for x in (x1, x2):
            linalg.cross(self.operand(x), self.operand(x), -1 if axis is None else axis)
        return self.cross(x1, x2, axis=axis)

    def linalg_outer(self, x1, x2):
        return self.product(lambda a, b: tl.signature("m,n->mn", a, b), x1, x2)
