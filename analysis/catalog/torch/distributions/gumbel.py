from ._univariate import Gumbel
