from ._core import NUMPY as _NUMPY


class LinAlgError(ValueError): ...


inv = _NUMPY.inv
cholesky = _NUMPY.cholesky
pinv = _NUMPY.pinv
matrix_power = _NUMPY.matrix_power
det = _NUMPY.det
slogdet = _NUMPY.slogdet
eig = _NUMPY.eig
eigvals = _NUMPY.eigvals
eigh = _NUMPY.eigh
eigvalsh = _NUMPY.eigvalsh
svd = _NUMPY.svd
svdvals = _NUMPY.svdvals
qr = _NUMPY.qr
cond = _NUMPY.cond
matrix_rank = _NUMPY.matrix_rank
solve = _NUMPY.solve
lstsq = _NUMPY.lstsq
tensorinv = _NUMPY.tensorinv
tensorsolve = _NUMPY.tensorsolve
multi_dot = _NUMPY.multi_dot
norm = _NUMPY.norm
matrix_norm = _NUMPY.matrix_norm
vector_norm = _NUMPY.vector_norm
matmul = _NUMPY.matmul
matrix_transpose = _NUMPY.matrix_transpose
tensordot = _NUMPY.tensordot
vecdot = _NUMPY.vecdot
diagonal = _NUMPY.linalg_diagonal
trace = _NUMPY.linalg_trace
cross = _NUMPY.linalg_cross
outer = _NUMPY.linalg_outer
