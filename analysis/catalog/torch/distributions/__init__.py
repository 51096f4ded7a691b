from . import (
    bernoulli, beta, categorical, dirichlet, distribution, gamma, gumbel, independent, kl, laplace, log_normal,
    mixture_same_family, multinomial, multivariate_normal, normal, one_hot_categorical, poisson,
    transformed_distribution, transforms, uniform, utils,
)
from ._multivariate import (
    Categorical, Dirichlet, Independent, LowRankMultivariateNormal, MixtureSameFamily, Multinomial,
    MultivariateNormal, OneHotCategorical, OneHotCategoricalStraightThrough, RelaxedOneHotCategorical,
    TransformedDistribution, Wishart,
)
from ._univariate import (
    Bernoulli, Beta, Binomial, Cauchy, Chi2, ContinuousBernoulli, Exponential, FisherSnedecor, Gamma,
    GeneralizedPareto, Geometric, Gumbel, HalfCauchy, HalfNormal, InverseGamma, Kumaraswamy, Laplace, LogNormal,
    NegativeBinomial, Normal, Pareto, Poisson, RelaxedBernoulli, StudentT, Uniform, VonMises, Weibull,
)
from .distribution import Distribution
from .kl import kl_divergence
from .transforms import *
