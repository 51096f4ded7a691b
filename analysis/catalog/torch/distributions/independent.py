from ._multivariate import Independent
