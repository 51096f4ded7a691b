from ._univariate import Beta
