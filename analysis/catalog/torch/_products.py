"""Matrix products."""

import tensorls as tl

from ._core import ALIASES, NUMBER, TORCH, finish, product_dtype, promote, result, tensor

__aliases__ = ALIASES


def matmul(input, other, *, out=None):
    value = tl.matmul(TORCH, input, other)
    tl.require_dtype(value, NUMBER, "the operands")
    return value if out is None else finish(value, out)


def _of_ranks(left, right, left_rank, right_rank):
    """A product whose operands have fixed ranks, and so do not broadcast."""
    left, right = tensor(left), tensor(right)
    first = tl.require_rank(left, left_rank, left_rank, "the first operand")
    second = tl.require_rank(right, right_rank, right_rank, "the second operand")
    if left_rank == 3:
        batch = tl.same_size(
            first[0],
            second[0],
            "{} and {} must hold as many matrices, but {} is not {}",
            left,
            right,
            first[0],
            second[0],
        )
        first, second = (batch,) + first[1:], (batch,) + second[1:]
    return matmul(tl.like(left, shape=first), tl.like(right, shape=second))


def mm(input, mat2, out_dtype=None, *, out=None):
    value = _of_ranks(input, mat2, 2, 2)
    return finish(value if out_dtype is None else tl.like(value, dtype=out_dtype), out)


def bmm(input, mat2, out_dtype=None, *, out=None):
    value = _of_ranks(input, mat2, 3, 3)
    return finish(value if out_dtype is None else tl.like(value, dtype=out_dtype), out)


def mv(input, vec, *, out=None):
    return finish(_of_ranks(input, vec, 2, 1), out)


@tl.aliases(other="tensor")
def dot(input, tensor, *, out=None):
    return finish(_of_ranks(input, tensor, 1, 1), out)


vdot = dot


def outer(input, vec2, *, out=None):
    shape = tl.signature("i,j->ij", tensor(input), tensor(vec2))
    return finish(result(shape, promote(tl.dtype(input), tl.dtype(vec2)), input, vec2, contiguous=True), out)


ger = outer


def inner(input, other, *, out=None):
    if tl.certainly(tl.rank(input) == 0) or tl.certainly(tl.rank(other) == 0):
        return finish(tl.elementwise(TORCH, "same", tensor(input), tensor(other)), out)
    if tl.possibly(tl.rank(input) == 0 or tl.rank(other) == 0):
        return finish(result(tl.shape(tl.unknown()), promote(input, other), input, other), out)
    tl.same_size(
        tl.size(input, -1), tl.size(other, -1), "the last axes of {} and {} must be equal", input, other
    )
    shape = tl.without_axis(input, -1) + tl.without_axis(other, -1)
    return finish(result(shape, product_dtype(input, other), input, other), out)


def _plus(input, product, out):
    tl.broadcast_to(tensor(input), product)
    return finish(result(tl.shape(product), product_dtype(product, input), input, product), out)


def _operands(arguments):
    """The last two. An old spelling puts beta and alpha among them."""
    return arguments[-2], arguments[-1]


def addmm(input, mat1, mat2, *legacy, beta=1, alpha=1, out=None):
    return _plus(input, mm(*_operands((mat1, mat2) + legacy)), out)


def addmv(input, mat, vec, *legacy, beta=1, alpha=1, out=None):
    return _plus(input, mv(*_operands((mat, vec) + legacy)), out)


def baddbmm(input, batch1, batch2, *legacy, beta=1, alpha=1, out=None):
    return _plus(input, bmm(*_operands((batch1, batch2) + legacy)), out)


def addbmm(input, batch1, batch2, *, beta=1, alpha=1, out=None):
    return _plus(input, tl.reduce(TORCH, bmm(batch1, batch2), 0), out)


def addr(input, vec1, vec2, *, beta=1, alpha=1, out=None):
    product = outer(vec1, vec2)
    tl.broadcast_to(tensor(input), product)
    return finish(tl.elementwise(TORCH, "same", product, input), out)


def einsum(equation, *operands):
    if tl.is_tensor(equation):
        return tl.unknown()  # Lists of numbers in place of letters.
    if tl.certainly(len(operands) == 1) and tl.certainly(isinstance(operands[0], (tuple, list))):
        operands = tuple(operands[0])
    return tl.einsum(TORCH, equation, *operands)


def tensordot(a, b, dims=2, out=None):
    a, b = tensor(a), tensor(b)
    dtype = product_dtype(a, b)
    if tl.certainly(isinstance(dims, int)) and tl.is_constant(dims):
        dims = tuple(range(-dims, 0)), tuple(range(dims))
    if not tl.certainly(isinstance(dims, (tuple, list))):
        return finish(result(tl.shape(tl.unknown()), dtype, a, b), out)
    left, right = tl.axes(a, dims[0]), tl.axes(b, dims[1])
    tl.same_size(len(left), len(right), "it contracts {} axes of one tensor with {} of the other")
    for first, second in zip(left, right):
        if tl.certainly(tl.size(a, first) != 1 and tl.size(b, second) != 1):
            tl.same_size(
                tl.size(a, first),
                tl.size(b, second),
                "axis {} of {} and axis {} of {} must be equal",
                first,
                a,
                second,
                b,
            )
    return finish(result(tl.reduced(a, left) + tl.reduced(b, right), dtype, a, b), out)
