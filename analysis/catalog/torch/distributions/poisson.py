from ._univariate import Poisson
