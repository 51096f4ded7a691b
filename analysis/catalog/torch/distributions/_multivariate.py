"""Distributions over categories, vectors and matrices, and those built from others."""

import tensorls as tl
from tensorls import linalg
from tensorls.shapes import any_shape

from .._core import result, tensor
from ._univariate import given
from .distribution import Described, Distribution
from .transforms import Elementwise


class OneHotCategorical(Described):
    has_rsample = False
    has_enumerate_support = True

    def __init__(self, probs=None, logits=None, validate_args=None):
        weights = tensor(given(probs, logits))
        shape = tl.require_rank(weights, 1, None, "the parameter")
        self._describe(shape[:-1], shape[-1:], weights)
        self.probs = self.logits = self._shaped(shape)
        self.param_shape = self.probs.shape

    def _density_dtype(self, value):
        return tl.dtype(self._example)


class OneHotCategoricalStraightThrough(OneHotCategorical):
    has_rsample = True


class RelaxedOneHotCategorical(OneHotCategoricalStraightThrough):
    def __init__(self, temperature, probs=None, logits=None, validate_args=None):
        super().__init__(probs, logits)
        self.temperature = temperature
        if tl.is_tensor(temperature):
            batch = tl.broadcast(self._batch_shape + self._event_shape, temperature)[:-1]
            self._describe(batch, self._event_shape, self._example, temperature)


class Multinomial(OneHotCategorical):
    def __init__(self, total_count=1, probs=None, logits=None, validate_args=None):
        super().__init__(probs, logits)
        self.total_count = total_count


class Categorical(OneHotCategorical):
    def __init__(self, probs=None, logits=None, validate_args=None):
        super().__init__(probs, logits)
        self._event_shape = ()

    def sample(self, sample_shape=()):
        return result(tuple(self._extended_shape(sample_shape)), "int64", self._example)

    @property
    def mode(self):
        return self.sample()


class Dirichlet(Described):
    def __init__(self, concentration, validate_args=None):
        self.concentration = tensor(concentration)
        shape = tl.require_rank(self.concentration, 1, None, "concentration")
        self._describe(shape[:-1], shape[-1:], self.concentration)


class _Gaussian(Described):
    def _describe_gaussian(self, shape, loc, *parameters):
        self._describe(shape[:-1], shape[-1:], loc, *parameters)
        self.loc = tl.like(loc, shape=shape)
        self.covariance_matrix = self.precision_matrix = self.scale_tril = self._shaped(shape + shape[-1:])


def _the_matrix(*candidates):
    passed = [matrix for matrix in candidates if matrix is not None]
    if tl.certainly(len(passed) != 1):
        tl.fail("invalid-argument", "needs exactly one of covariance_matrix, precision_matrix and scale_tril")
    return tensor(passed[0])


class MultivariateNormal(_Gaussian):
    def __init__(self, loc, covariance_matrix=None, precision_matrix=None, scale_tril=None, validate_args=None):
        loc, matrix = tensor(loc), _the_matrix(covariance_matrix, precision_matrix, scale_tril)
        shape, rows = tl.require_rank(loc, 1, None, "loc"), linalg.square(matrix)[:-1]
        # Only the batch axes are compared here; sampling compares the sizes of the event.
        self._describe_gaussian(tl.broadcast(shape[:-1], rows[:-1]) + shape[-1:], loc, matrix)
        self._event_sizes = shape[-1], rows[-1]

    def rsample(self, sample_shape=()):
        tl.same_size(*self._event_sizes, "loc has {} elements, but the matrix has {} rows")
        return super().rsample(sample_shape)

    def sample(self, sample_shape=()):
        tl.same_size(*self._event_sizes, "loc has {} elements, but the matrix has {} rows")
        return super().sample(sample_shape)


class LowRankMultivariateNormal(_Gaussian):
    def __init__(self, loc, cov_factor, cov_diag, validate_args=None):
        parameters = tensor(loc), tensor(cov_factor), tensor(cov_diag)
        self._describe_gaussian(tl.signature("...n,...nr,...n->...n", *parameters), *parameters)


class Wishart(Described):
    def __init__(self, df, covariance_matrix=None, precision_matrix=None, scale_tril=None, validate_args=None):
        matrix = _the_matrix(covariance_matrix, precision_matrix, scale_tril)
        shape = linalg.square(matrix)
        self._describe(tl.broadcast(shape[:-2], df), shape[-2:], matrix)


def _example_of(distribution):
    return distribution._example if isinstance(distribution, Described) else tensor(tl.unknown())


class Independent(Described):
    def __init__(self, base_distribution, reinterpreted_batch_ndims, validate_args=None):
        self.base_dist, self.reinterpreted_batch_ndims = base_distribution, reinterpreted_batch_ndims
        self.has_rsample = base_distribution.has_rsample
        batch, event = tl.as_shape(base_distribution.batch_shape), tl.as_shape(base_distribution.event_shape)
        count = reinterpreted_batch_ndims
        tl.require_rank(batch, count, None, "the batch shape")
        kept, moved = (batch, ()) if count == 0 else (batch[:-count], batch[-count:])
        self._describe(kept, moved + event, _example_of(base_distribution))

    def sample(self, sample_shape=()):
        return self.base_dist.sample(sample_shape)

    @property
    def mode(self):
        return self.base_dist.mode


class MixtureSameFamily(Described):
    has_rsample = False

    def __init__(self, mixture_distribution, component_distribution, validate_args=None):
        self.mixture_distribution, self.component_distribution = mixture_distribution, component_distribution
        batch = tl.require_rank(tl.as_shape(component_distribution.batch_shape), 1, None, "the components' batch shape")
        tl.same_size(tl.size(mixture_distribution.logits, -1), batch[-1], "{} weights are given for {} components")
        self._describe(batch[:-1], tl.as_shape(component_distribution.event_shape), _example_of(component_distribution))

    def sample(self, sample_shape=()):
        return tl.like(tensor(self.component_distribution.sample()), shape=tuple(self._extended_shape(sample_shape)))


class TransformedDistribution(Described):
    def __init__(self, base_distribution, transforms, validate_args=None):
        self.base_dist = base_distribution
        self.transforms = transforms if isinstance(transforms, list) else [transforms]
        self.has_rsample = base_distribution.has_rsample
        if isinstance(base_distribution, Distribution) and all([isinstance(step, Elementwise) for step in self.transforms]):
            # The parameters of a transform may broadcast the batch.
            example = self._transformed(tensor(base_distribution.sample()))
            event = tuple(base_distribution.event_shape)
            batch = tl.shape(example)[: -len(event)] if event else tl.shape(example)
            self._describe(batch, event, example, _example_of(base_distribution))
        else:
            self._describe(any_shape(), any_shape(), tensor(tl.unknown()))

    def _transformed(self, value):
        for step in self.transforms:
            value = step(value)
        return value
