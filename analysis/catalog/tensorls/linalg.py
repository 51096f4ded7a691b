"""The shapes of linear algebra, for every framework. Each rule takes tensors or shapes."""

import tensorls as tl
from tensorls.shapes import any_shape, at_least, has_rank, is_sequence


def matrices(x):
    """The batch shape, the rows and the columns."""
    shape = tl.require_rank(x, 2, None)
    return shape[:-2], shape[-2], shape[-1]


def square(x):
    batch, rows, columns = matrices(x)
    size = tl.same_size(rows, columns, "needs square matrices, but these are {} by {}")
    return batch + (size, size)


def determinant(x):
    return square(x)[:-2]


def condition(x, order):
    """Only the norms that come from singular values do without an inverse."""
    return determinant(x) if tl.is_constant(order) and order not in (None, 2, -2) else matrices(x)[0]


def eigen(x):
    """The values and the vectors."""
    shape = square(x)
    return shape[:-1], shape


def transposed(x):
    batch, rows, columns = matrices(x)
    return batch + (columns, rows)


def singular_values(x):
    batch, rows, columns = matrices(x)
    return batch + (min(rows, columns),)


def svd(x, full):
    """U, S and the transpose of V."""
    batch, rows, columns = matrices(x)
    least = min(rows, columns)
    return batch + (rows, rows if full else least), batch + (least,), batch + (columns if full else least, columns)


def qr(x, complete):
    batch, rows, columns = matrices(x)
    inner_size = rows if complete else min(rows, columns)
    return batch + (rows, inner_size), batch + (inner_size, columns)


def lu(x):
    """P, L and U."""
    batch, rows, _ = matrices(x)
    return (batch + (rows, rows),) + qr(x, False)


def solution(a, b, left=True):
    """X in AX = B, or in XA = B."""
    shape = square(a)
    batch, rows, columns = matrices(b)
    tl.same_size(shape[-1], rows if left else columns, "the matrix has size {}, but the right-hand side has {}")
    return tl.broadcast(shape[:-2], batch) + (rows, columns)


def vector_solution(a, b):
    """x in Ax = b, where the last axis of b holds a vector."""
    return solution(a, tl.shape(b) + (1,))[:-1]


def least_squares(a, b, vector):
    batch, rows, columns = matrices(a)
    other_batch, other_rows, count = matrices(tl.shape(b) + (1,) if vector else b)
    tl.same_size(rows, other_rows, "the matrix has {} rows, but the right-hand side has {}")
    return tl.broadcast(batch, other_batch) + ((columns,) if vector else (columns, count))


def tensor_inverse(x, count):
    shape = tl.shape(x)
    tl.same_size(tl.numel(shape[:count]), tl.numel(shape[count:]), "the halves hold {} and {} elements")
    return shape[count:] + shape[:count]


def tensor_solution(a, b, last_axes=None):
    if not has_rank(a) or not has_rank(b) or tl.rank(a) == tl.rank(b):
        return any_shape()
    shape = tl.shape(a)
    if last_axes is not None:
        moved = tl.axes(shape, last_axes)
        shape = tl.reduced(shape, moved) + tl.map_items(lambda axis: shape[axis], moved)
    unknowns = shape[tl.rank(b) :]
    message = "there are {} equations for {} unknowns"
    tl.same_size(tl.numel(shape[: tl.rank(b)]), tl.numel(unknowns), message)
    tl.same_size(tl.numel(b), tl.numel(unknowns), message)
    return unknowns


def norm(x, order, axes, keepdims):
    """A vector norm over one axis, or a matrix norm over two."""
    if axes is None and order is not None:
        tl.require_rank(x, 1, 2)
    count = tl.rank(x) if axes is None else len(tl.axes(x, axes, scalar=True))
    if axes is not None:
        tl.require(1 <= count <= 2, "invalid-axis", "a norm takes one or two axes, not {}", count)
    if order is not None and tl.is_constant(order):
        if tl.certainly(count == 2):
            require_matrix_order(order)
        elif tl.certainly(count == 1) and isinstance(order, str):
            tl.fail("invalid-argument", "the order {} is for matrices, not for vectors", order)
    return () if tl.certainly(tl.rank(x) == 0) else tl.reduced(x, axes, keepdims)


def require_matrix_order(order):
    if tl.is_constant(order) and not isinstance(order, str) and abs(order) not in (1, 2, float("inf")):
        tl.fail("invalid-argument", "there is no matrix norm of order {}", order)


def _contract(a, a_axis, b, b_axis):
    tl.same_size(tl.size(a, a_axis), tl.size(b, b_axis), "inner sizes differ: {} and {} in {} and {}",
                 tl.size(a, a_axis), tl.size(b, b_axis), a, b)


def inner(a, b):
    if tl.certainly(tl.rank(a) == 0) or tl.certainly(tl.rank(b) == 0):
        return tl.broadcast(a, b)
    if tl.possibly(tl.rank(a) == 0) or tl.possibly(tl.rank(b) == 0):
        return any_shape()
    _contract(a, -1, b, -1)
    return tl.shape(a)[:-1] + tl.shape(b)[:-1]


def dot(a, b):
    """NumPy's: the last axis of `a` meets the last but one of `b`."""
    if tl.certainly(tl.rank(b) <= 1) or tl.certainly(tl.rank(a) == 0):
        return inner(a, b)
    if tl.possibly(tl.rank(b) <= 1):
        return any_shape()
    if tl.possibly(tl.rank(a) == 0):
        return any_shape() + tl.shape(b)[-1:]
    _contract(a, -1, b, -2)
    return tl.shape(a)[:-1] + tl.without_axis(b, -2)


def tensordot(a, b, axes):
    """`axes` is a count, or a pair of axes or of sequences of them."""
    if is_sequence(axes):
        left, right = tl.axes(a, axes[0]), tl.axes(b, axes[1])
    elif tl.is_constant(axes):
        left, right = tl.axes(a, tuple(range(-axes, 0))), tl.axes(b, tuple(range(axes)))
    else:
        return any_shape()
    tl.require(len(left) == len(right), "invalid-axis", "{} axes cannot be paired with {}", len(left), len(right))
    for a_axis, b_axis in zip(left, right):
        _contract(a, a_axis, b, b_axis)
    return tl.reduced(a, left) + tl.reduced(b, right)


def chain(factors):
    """A product of matrices, of which the first and the last may be vectors."""
    if not is_sequence(factors) or not tl.is_exact(factors):
        return any_shape()
    tl.require(len(factors) >= 2, "invalid-argument", "needs at least two factors")
    shape = tl.require_rank(factors[0], 1, 2, "the first factor")
    for factor in factors[1:-1]:
        shape = dot(shape, tl.require_rank(factor, 2, 2, "a middle factor"))
    return dot(shape, tl.require_rank(factors[-1], 1, 2, "the last factor"))


def kron(a, b):
    if not has_rank(a) or not has_rank(b):
        return any_shape()
    rank = max(tl.rank(a), tl.rank(b))
    return tuple([left * right for left, right in zip(at_least(a, rank), at_least(b, rank))])


def cross(a, b, axis):
    for operand in (a, b):
        tl.same_size(tl.size(operand, axis), 3, "the vectors have {} components instead of {}")
    return tl.broadcast(a, b)


def diagonal(x, offset=0, first=0, second=1):
    """The two axes go and the diagonal comes last."""
    tl.require_rank(x, 2, None)
    rows, columns = tl.size(x, first), tl.size(x, second)
    length = max(min(rows - max(-offset, 0), columns - max(offset, 0)), 0)
    return tl.reduced(x, (first, second)) + (length,)


def diagonal_matrix(x, offset=0):
    """All the elements of `x`, laid along one diagonal."""
    size = tl.numel(x) + abs(offset)
    return (size, size)


def diag(x, offset=0):
    shape = tl.require_rank(x, 1, 2)
    if not tl.is_exact(shape):
        return any_shape()
    return diagonal_matrix(shape, offset) if len(shape) == 1 else diagonal(shape, offset)


def block_diagonal(blocks):
    rows = columns = 0
    for block in blocks:
        shape = tl.require_rank(at_least(tl.require_rank(block, 0, 2, "a block"), 2), 2)
        rows, columns = rows + shape[0], columns + shape[1]
    return (rows, columns)


def covariance(variables):
    """A single variable gives a scalar."""
    if tl.certainly(variables == 1):
        return ()
    return (variables, variables) if tl.certainly(variables != 1) else any_shape()
