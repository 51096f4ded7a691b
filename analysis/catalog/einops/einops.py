"""The functions keep the class of their operand, and so serve every framework."""

import tensorls as tl
from tensorls.shapes import is_sequence

_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


class EinopsError(RuntimeError): ...


def common_dtype(tensors):
    """Frameworks promote differently, so only a dtype that all share is known."""
    dtype = tl.dtype(tensors[0])
    return dtype if tl.certainly(all(tl.map_items(lambda x: tl.dtype(x) == dtype, tensors))) else tl.unknown()


def combined(tensors, shape):
    """A tensor computed from several, of the class of the first that is known."""
    known = [x for x in tensors if tl.is_tensor(x)]
    if not tl.certainly(len(known) > 0):
        return tl.unknown()
    requires_grad = any(tl.map_items(lambda x: tl.field(x, "requires_grad") if tl.is_tensor(x) else tl.some_bool(), tensors))
    # Indexing turns a parameter into a plain tensor.
    return tl.like(known[0][...], shape=shape, dtype=common_dtype(tensors), requires_grad=requires_grad)


def _stacked(tensor):
    if not is_sequence(tensor):
        return tensor
    shape = tl.shape(tensor[0])
    for item in tensor:
        shape = tl.same_shape(shape, item)
    return combined(tensor, (len(tensor),) + shape)


def _apply(operation, tensor, pattern, sizes):
    x = _stacked(tensor)
    return tl.like(x[...], shape=tl.einops(operation, x, pattern, sizes)) if tl.is_tensor(x) else tl.unknown()


def rearrange(tensor, pattern, **axes_lengths):
    return _apply("rearrange", tensor, pattern, axes_lengths)


def repeat(tensor, pattern, **axes_lengths):
    return _apply("repeat", tensor, pattern, axes_lengths)


def reduce(tensor, pattern, reduction, **axes_lengths):
    value = _apply("reduce", tensor, pattern, axes_lengths)
    if not tl.is_tensor(value) or tl.certainly(reduction in ("min", "max")):
        return value
    if tl.certainly(reduction in ("any", "all")):
        return tl.like(value, dtype="bool", requires_grad=False)
    if tl.certainly(reduction in ("sum", "prod", "mean")):
        if tl.certainly(tl.dtype_kind(value) in ("float", "complex")):
            return value
        if tl.certainly(reduction != "mean" and tl.dtype(value) == "int64"):
            return value
    return tl.like(value, dtype=tl.unknown())


def einsum(*tensors_and_pattern):
    tensors, pattern = tensors_and_pattern[:-1], tensors_and_pattern[-1]
    if not tl.is_constant(pattern) or not tl.is_exact(tensors):
        return tl.unknown()
    words, names = pattern.replace(",", " , ").replace("->", " -> ").split(), []
    for word in words:
        if word not in (",", "->", "...") and word not in names:
            names.append(word)
    equation = "".join([_LETTERS[names.index(word)] if word in names else word for word in words])
    return _contracted(equation, tensors)


def _contracted(equation, tensors):
    known = [x for x in tensors if tl.is_tensor(x)]
    if not known:
        return tl.unknown()
    if type(known[0]).__module__.startswith("torch"):
        import torch

        return torch.einsum(equation, *tensors)
    import numpy

    arrays = [numpy.empty(tl.shape(x)) for x in tensors]
    return combined(tensors, tl.shape(numpy.einsum(equation, *arrays)))


def parse_shape(x, pattern):
    if not tl.is_constant(pattern) or "(" in pattern:
        return tl.unknown()
    words = pattern.split()
    cut = words.index("...") if "..." in words else len(words)
    shape = tl.require_rank(x, len(words)) if cut == len(words) else tl.require_rank(x, len(words) - 1, None)
    return {
        word: shape[at if at < cut else at - len(words)]
        for at, word in enumerate(words)
        if word not in ("_", "...") and not word.isdigit()
    }


def asnumpy(tensor):
    import numpy

    return numpy.asarray(numpy.empty(tl.shape(tensor)), tl.dtype(tensor))
