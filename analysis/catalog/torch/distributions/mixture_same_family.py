from ._multivariate import MixtureSameFamily
