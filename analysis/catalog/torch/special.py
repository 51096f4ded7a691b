import tensorls as tl
import torch as _torch

from ._core import ORDERED, binary, constant, unary

_of_real = unary("floating", ORDERED)
_of_any = unary("floating")


@tl.aliases(x="input")
def _without_derivative(input, *, out=None):
    return constant(_of_real(input, out=out))


airy_ai = bessel_j0 = bessel_j1 = bessel_y0 = bessel_y1 = spherical_bessel_j0 = _without_derivative
modified_bessel_i0 = modified_bessel_i1 = modified_bessel_k0 = modified_bessel_k1 = _without_derivative
scaled_modified_bessel_k0 = scaled_modified_bessel_k1 = _without_derivative
i0 = i0e = i1 = i1e = _of_real
digamma = psi = gammaln = entr = erf = erfc = erfcx = erfinv = log_ndtr = ndtr = ndtri = _of_real
exp2 = expit = expm1 = log1p = sinc = _of_any

xlogy = xlog1py = zeta = gammainc = gammaincc = binary("floating", ORDERED)


def _polynomial(x, n, *, out=None):
    return constant(zeta(x, n, out=out))


chebyshev_polynomial_t = chebyshev_polynomial_u = chebyshev_polynomial_v = chebyshev_polynomial_w = _polynomial
shifted_chebyshev_polynomial_t = shifted_chebyshev_polynomial_u = _polynomial
shifted_chebyshev_polynomial_v = shifted_chebyshev_polynomial_w = _polynomial
hermite_polynomial_h = hermite_polynomial_he = laguerre_polynomial_l = legendre_polynomial_p = _polynomial

logit = _torch.logit
logsumexp = _torch.logsumexp
log_softmax = _torch.log_softmax
softmax = _torch.softmax
multigammaln = _torch.mvlgamma
polygamma = _torch.polygamma
round = _torch.round
