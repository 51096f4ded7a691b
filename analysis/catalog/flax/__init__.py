from jax._core import JAX as __framework__

from . import core, linen, nnx, struct, training
