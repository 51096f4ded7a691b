from ._multivariate import OneHotCategorical
