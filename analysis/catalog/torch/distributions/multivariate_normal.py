from ._multivariate import MultivariateNormal
