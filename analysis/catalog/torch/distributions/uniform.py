from ._univariate import Uniform
