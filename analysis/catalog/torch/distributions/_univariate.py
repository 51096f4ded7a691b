"""Distributions of single numbers."""

import tensorls as tl

from .distribution import Described
from .utils import broadcast_all


def given(probs, logits):
    """The one of the two that the caller passed."""
    if tl.certainly((probs is None) == (logits is None)):
        tl.fail("invalid-argument", "needs either probs or logits, but not both")
    return logits if probs is None else probs


class _Univariate(Described):
    def _broadcast(self, *parameters):
        parameters = broadcast_all(*parameters)
        self._describe(tl.shape(parameters[0]), (), *parameters)
        return parameters


class Beta(_Univariate):
    def __init__(self, concentration1, concentration0, validate_args=None):
        self.concentration1, self.concentration0 = self._broadcast(concentration1, concentration0)


class Cauchy(_Univariate):
    def __init__(self, loc, scale, validate_args=None):
        self.loc, self.scale = self._broadcast(loc, scale)


class Chi2(_Univariate):
    def __init__(self, df, validate_args=None):
        (self.df,) = self._broadcast(df)


class Exponential(_Univariate):
    def __init__(self, rate, validate_args=None):
        (self.rate,) = self._broadcast(rate)


class FisherSnedecor(_Univariate):
    def __init__(self, df1, df2, validate_args=None):
        self.df1, self.df2 = self._broadcast(df1, df2)


class Gamma(_Univariate):
    def __init__(self, concentration, rate, validate_args=None):
        self.concentration, self.rate = self._broadcast(concentration, rate)


class GeneralizedPareto(_Univariate):
    def __init__(self, loc, scale, concentration, validate_args=None):
        self.loc, self.scale, self.concentration = self._broadcast(loc, scale, concentration)


class Gumbel(_Univariate):
    def __init__(self, loc, scale, validate_args=None):
        self.loc, self.scale = self._broadcast(loc, scale)


class HalfCauchy(_Univariate):
    def __init__(self, scale, validate_args=None):
        (self.scale,) = self._broadcast(scale)


class HalfNormal(_Univariate):
    def __init__(self, scale, validate_args=None):
        (self.scale,) = self._broadcast(scale)


class InverseGamma(_Univariate):
    def __init__(self, concentration, rate, validate_args=None):
        self.concentration, self.rate = self._broadcast(concentration, rate)


class Kumaraswamy(_Univariate):
    def __init__(self, concentration1, concentration0, validate_args=None):
        self.concentration1, self.concentration0 = self._broadcast(concentration1, concentration0)


class Laplace(_Univariate):
    def __init__(self, loc, scale, validate_args=None):
        self.loc, self.scale = self._broadcast(loc, scale)


class LogNormal(_Univariate):
    def __init__(self, loc, scale, validate_args=None):
        self.loc, self.scale = self._broadcast(loc, scale)


class Normal(_Univariate):
    def __init__(self, loc, scale, validate_args=None):
        self.loc, self.scale = self._broadcast(loc, scale)


class Pareto(_Univariate):
    def __init__(self, scale, alpha, validate_args=None):
        self.scale, self.alpha = self._broadcast(scale, alpha)


class Poisson(_Univariate):
    has_rsample = False

    def __init__(self, rate, validate_args=None):
        (self.rate,) = self._broadcast(rate)


class StudentT(_Univariate):
    def __init__(self, df, loc=0.0, scale=1.0, validate_args=None):
        self.df, self.loc, self.scale = self._broadcast(df, loc, scale)


class Uniform(_Univariate):
    def __init__(self, low, high, validate_args=None):
        self.low, self.high = self._broadcast(low, high)


class VonMises(_Univariate):
    has_rsample = False

    def __init__(self, loc, concentration, validate_args=None):
        self.loc, self.concentration = self._broadcast(loc, concentration)


class Weibull(_Univariate):
    def __init__(self, scale, concentration, validate_args=None):
        self.scale, self.concentration = self._broadcast(scale, concentration)


class ContinuousBernoulli(_Univariate):
    def __init__(self, probs=None, logits=None, lims=None, validate_args=None):
        self.probs = self.logits = self._broadcast(given(probs, logits))[0]


class RelaxedBernoulli(ContinuousBernoulli):
    def __init__(self, temperature, probs=None, logits=None, validate_args=None):
        super().__init__(probs, logits)
        self.temperature = temperature

    def rsample(self, sample_shape=()):
        return super().rsample(sample_shape) / self.temperature


class Geometric(_Univariate):
    has_rsample = False

    def __init__(self, probs=None, logits=None, validate_args=None):
        self.probs = self.logits = self._broadcast(given(probs, logits))[0]


class Bernoulli(Geometric):
    has_enumerate_support = True


class Binomial(_Univariate):
    has_rsample = False
    has_enumerate_support = True

    def __init__(self, total_count=1, probs=None, logits=None, validate_args=None):
        self.probs = self.logits = self._broadcast(given(probs, logits))[0]
        self._batch_shape = tl.broadcast(self.probs, total_count)
        self.probs = self.logits = self.total_count = self._shaped(self._batch_shape)


class NegativeBinomial(Binomial):
    has_enumerate_support = False
