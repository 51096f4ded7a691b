from ._univariate import Bernoulli
