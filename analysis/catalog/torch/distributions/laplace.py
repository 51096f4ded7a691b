from ._univariate import Laplace
