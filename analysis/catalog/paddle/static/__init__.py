import tensorls as tl

from .._core import PADDLE


def _graph_size(size):
    if not tl.is_constant(size):
        return tl.some_size()
    return tl.open_size() if size < 0 else size


class InputSpec:
    """An open size reads back as -1."""

    def __init__(self, shape, dtype="float32", name=None, stop_gradient=False):
        if tl.certainly(not isinstance(shape, (list, tuple))):
            tl.fail("invalid-argument", "the shape must be a list or a tuple, not {}", shape)
        self.shape = tl.map_items(lambda size: -1 if size is None else size, shape)
        self.dtype, self.name, self.stop_gradient = tl.unknown(), name, stop_gradient
        self._dtype = tl.unknown() if dtype is None else PADDLE.dtype_of(dtype)

    def _placeholder(self):
        shape = tl.map_items(_graph_size, self.shape)
        return tl.tensor(PADDLE.tensor, shape, self._dtype, contiguous=None, traced=True)

    @classmethod
    def from_tensor(cls, tensor, name=None):
        return cls(tl.shape(tensor), None, tl.some_str() if name is None else name)

    from_numpy = from_tensor

    def batch(self, batch_size):
        self.shape = tl.as_shape(batch_size, None) + self.shape
        return self

    def unbatch(self):
        self.shape = self.shape[1:]
        return self
