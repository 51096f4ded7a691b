from ._multivariate import Categorical
