import tensorls as tl
import torch

from .._core import promote, result, tensor


class Distribution:
    """The base of the classes that users write."""

    has_rsample = False
    has_enumerate_support = False

    def __init__(self, batch_shape=(), event_shape=(), validate_args=None):
        self._batch_shape, self._event_shape = batch_shape, event_shape

    @staticmethod
    def set_default_validate_args(value):
        pass

    @property
    def batch_shape(self):
        return torch.Size(self._batch_shape)

    @property
    def event_shape(self):
        return torch.Size(self._event_shape)

    def _extended_shape(self, sample_shape=()):
        if isinstance(sample_shape, int):
            tl.fail("invalid-argument", "the sample shape is a tuple: write ({},)", sample_shape)
        return torch.Size(tl.as_shape(sample_shape) + tuple(self._batch_shape) + tuple(self._event_shape))

    def sample(self, sample_shape=()):
        with torch.no_grad():
            return self.rsample(sample_shape)


def _statistic():
    return property(lambda self: self._summary(self._extended_shape()))


class Described(Distribution):
    """A distribution whose every result follows from its shapes and one tensor like its parameters."""

    has_rsample = True

    def _describe(self, batch_shape, event_shape, *parameters):
        Distribution.__init__(self, tuple(batch_shape), tuple(event_shape))
        # Each formula has its own way with parameters of mixed or integer dtypes.
        dtype = promote(*parameters)
        plain = tl.dtype_kind(dtype) == "float" and all([tl.dtype(each) == dtype for each in parameters])
        self._example = result((), dtype if tl.certainly(plain) else tl.unknown(), *parameters)

    def _shaped(self, shape):
        return result(tuple(shape), tl.dtype(self._example), self._example)

    def _summary(self, shape):
        """It may depend on only some of the parameters."""
        value = self._shaped(shape)
        return tl.like(value, requires_grad=tl.field(value, "requires_grad") and tl.some_bool())

    mean = _statistic()
    mode = _statistic()
    variance = _statistic()
    stddev = _statistic()

    def rsample(self, sample_shape=()):
        return self._shaped(self._extended_shape(sample_shape))

    def sample_n(self, n):
        return self.sample((n,))

    def log_prob(self, value):
        value = tl.like(self._example, requires_grad=False) if isinstance(value, (int, float)) else tensor(value)
        count = len(self._event_shape)
        if not tl.is_constant(count):
            return tensor(tl.unknown())
        shape = tl.shape(value)
        if count > 0:
            tl.require_rank(value, count, None, "the value")
            tl.broadcast(shape[-count:], self._event_shape)
            shape = shape[:-count]
        dtype = self._density_dtype(value)
        return result(tl.broadcast(shape, self._batch_shape), dtype, value, self._example)

    def _density_dtype(self, value):
        example = self._shaped(self._extended_shape())
        return tl.dtype(example) if tl.dtype_kind(value) in ("int", "bool") else promote(example, value)

    def cdf(self, value):
        return self.log_prob(value)

    def icdf(self, value):
        return self.log_prob(value)

    def entropy(self):
        return self._summary(self._batch_shape)

    def perplexity(self):
        return self.entropy()

    def expand(self, batch_shape, _instance=None):
        expanded = tl.clone(self)
        expanded._batch_shape = tl.broadcast_to(self._batch_shape, tl.as_shape(batch_shape))
        for name, value in tl.slots(self):
            if not name.startswith("_"):
                setattr(expanded, name, tl.unknown())
        return expanded
