import tensorls as tl

from ._core import fresh, operand


def accuracy(input, label, k=1, correct=None, total=None, name=None):
    """The labels are a column."""
    rows = tl.require_rank(operand(label), 2, name="label")[0]
    tl.same_size(tl.size(operand(input), 0), rows, "there are {} samples, but {} labels")
    return fresh((), "float32")
