from ._univariate import LogNormal
