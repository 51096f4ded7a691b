import tensorls as tl
from torch._plumbing import undecided as is_built


def is_available():
    return tl.fact("mps is available")
