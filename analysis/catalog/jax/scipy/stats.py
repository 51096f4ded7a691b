"""Densities and distribution functions, which broadcast their arguments."""

import tensorls as tl

from .._core import JAX


def _elementwise(*arguments, **parameters):
    return tl.elementwise(JAX, "floating", *arguments, *parameters.values())


class _Distribution:
    pdf = logpdf = pmf = logpmf = cdf = logcdf = sf = logsf = ppf = isf = staticmethod(_elementwise)


norm = laplace = logistic = cauchy = expon = uniform = gamma = beta = chi2 = t = pareto = _Distribution()
bernoulli = poisson = binom = geom = _Distribution()


class _MultivariateNormal:
    def pdf(self, x, mean, cov, allow_singular=None):
        x, mean, cov = JAX.operands((x, mean, cov))
        if not tl.certainly(tl.rank(cov) >= 2 and tl.rank(mean) >= 1):
            return JAX.operand(tl.unknown())
        return JAX.new(tl.signature("...n,...nn->...", tl.broadcast(x, mean), cov), JAX.widened(x, mean, cov), x, mean, cov)

    logpdf = pdf


multivariate_normal = _MultivariateNormal()
