from ._multivariate import Multinomial
