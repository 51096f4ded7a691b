from ._multivariate import Dirichlet
