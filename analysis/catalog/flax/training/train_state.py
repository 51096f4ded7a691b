import tensorls as tl
from jax._tracing import emitted

from .. import struct


class TrainState(struct.PyTreeNode):
    step: int
    apply_fn: object = struct.field(pytree_node=False)
    params: object
    tx: object = struct.field(pytree_node=False)
    opt_state: object

    @tl.forwards
    def apply_gradients(self, *, grads, **changes):
        """An update keeps the shapes and dtypes of the parameters."""
        return self.replace(step=self.step + 1, params=emitted(self.params), opt_state=tl.unknown(), **changes)

    @classmethod
    @tl.forwards
    def create(cls, *, apply_fn, params, tx, **more):
        return cls(step=0, apply_fn=apply_fn, params=params, tx=tx, opt_state=tl.unknown(), **more)
