import functools

import tensorls as tl

from .._core import JAX
from .._tracing import nested, renewed, reshaped


def _core_ranks(text):
    return [len([name for name in part.split(",") if name]) for part in text.replace(" ", "")[1:-1].split("),(")]


def vectorize(pyfunc, *, excluded=(), signature=None):
    @functools.wraps(pyfunc)
    @tl.forwards
    def call(*arguments, **keywords):
        if excluded or not tl.is_exact(arguments) or not tl.is_constant(signature):
            return tl.unknown()
        arrays = tl.map_items(lambda each: None if each is None else JAX.convert_data(each), arguments)
        ranks = [0] * len(arrays) if signature is None else _core_ranks(signature.split("->")[0])
        batch, cores = (), []
        for x, rank in zip(arrays, ranks):
            if x is not None:
                shape = tl.require_rank(x, rank, None)
                batch = tl.broadcast(batch, shape[:-rank] if rank else shape)
                x = renewed(x, shape[-rank:] if rank else (), False)
            cores.append(x)
        with nested():
            result = pyfunc(*cores, **keywords)
        return reshaped(result, lambda y: batch + tl.shape(y))

    return call
