from ._univariate import Gamma
