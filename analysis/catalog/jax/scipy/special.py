import tensorls as tl

from .. import nn as _nn
from .._core import JAX
from ..nn import logsumexp


@tl.aliases(p="x")
def erf(x):
    return tl.elementwise(JAX, "floating", x)


erfc = erfinv = expit = logit = digamma = gamma = gammaln = gammasgn = entr = exp1 = expi = spence = erf
i0 = i0e = i1 = i1e = ndtr = ndtri = erf


@tl.aliases(x="a", y="b", p="a", q="b", z="a", m="b")
def xlogy(a, b):
    return tl.elementwise(JAX, "floating", a, b)


xlog1py = beta = betaln = kl_div = rel_entr = poch = xlogy


def gammainc(a, x):
    return xlogy(a, x)


gammaincc = gammainc


def betainc(a, b, x):
    return tl.elementwise(JAX, "floating", a, b, x)


def log_ndtr(x, series_order=3):
    return erf(x)


def factorial(n, exact=False):
    return erf(n)


def softmax(x, *, axis=None):
    return _nn.softmax(x, axis)


log_softmax = softmax
