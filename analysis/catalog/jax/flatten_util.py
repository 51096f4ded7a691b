import tensorls as tl

from ._core import JAX
from ._tracing import emitted
from ._trees import leaves_of


def ravel_pytree(pytree):
    leaves = leaves_of(pytree)
    flat = JAX.concatenate(tl.map_items(JAX.ravel, leaves)) if leaves else JAX.zeros(0, "float32")
    uniform = tl.certainly(all(tl.map_items(lambda leaf: tl.dtype(JAX.operand(leaf)) == tl.dtype(flat), leaves)))

    def unravel(vector):
        tl.same_shape(flat, JAX.operand(vector))
        # Leaves of one dtype take that of the vector.
        return emitted(pytree, tl.dtype(JAX.operand(vector)) if uniform else None)

    return flat, unravel
