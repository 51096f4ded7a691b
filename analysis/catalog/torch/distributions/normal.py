from ._univariate import Normal
