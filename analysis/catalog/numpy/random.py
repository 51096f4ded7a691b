import tensorls as tl
from tensorls.draws import int_between, is_bounded
from tensorls.mistaken import Lacking, kept_nothing
from tensorls.arrays.dtypes import some_number
from tensorls.shapes import any_shape, has_rank, replace_axis
from tensorls.tracing import note_effect, note_random_draw

from ._core import NUMPY


def _shape(size, *parameters):
    shape = tl.broadcast(*NUMPY.operands(parameters)) if parameters else ()
    return shape if size is None else tl.broadcast_to(shape, tl.as_shape(size))


def _draw(dtype, size, *parameters):
    """A single draw is a Python number."""
    note_random_draw()
    if tl.is_unknown(size):
        return tl.unknown()
    shape = _shape(size, *parameters)
    if size is None and tl.possibly(len(shape) == 0):
        if has_rank(shape):
            note_effect("random")
        return some_number(dtype) if has_rank(shape) else tl.unknown()
    return NUMPY.fresh(shape, dtype)


def _floats(size, dtype, out, *parameters):
    return _draw(NUMPY.dtype_of(dtype, "float64"), size, *parameters) if out is None else out


def _chosen(a, size, p, replace, axis):
    population = NUMPY.operand(a)
    if not has_rank(population):
        return tl.unknown() if size is None else NUMPY.new(tl.as_shape(size) + any_shape(), tl.unknown())
    if tl.rank(population) == 0:
        population = NUMPY.arange(tl.as_int(a))
    count, shape = tl.size(population, axis), () if size is None else tl.as_shape(size)
    if p is not None:
        tl.same_size(count, tl.require_rank(NUMPY.operand(p), 1, 1, "p")[0], "there are {} choices, but {} probabilities")
    if replace is False:
        tl.require(tl.numel(shape) <= count, "shape-mismatch", "cannot draw {} of {} without replacement", tl.numel(shape), count)
    if size is None and tl.rank(population) == 1:
        if NUMPY.ndim(a) == 0:
            return tl.some_size()
        if tl.is_unknown(tl.dtype(population)):
            return tl.unknown()
    return NUMPY.fresh(replace_axis(population, axis, shape), tl.dtype(population))


class _Distributions:
    def beta(self, a, b, size=None): return _draw("float64", size, a, b)
    def chisquare(self, df, size=None): return _draw("float64", size, df)
    def exponential(self, scale=1.0, size=None): return _draw("float64", size, scale)
    def f(self, dfnum, dfden, size=None): return _draw("float64", size, dfnum, dfden)
    def gamma(self, shape, scale=1.0, size=None): return _draw("float64", size, shape, scale)
    def gumbel(self, loc=0.0, scale=1.0, size=None): return _draw("float64", size, loc, scale)
    def laplace(self, loc=0.0, scale=1.0, size=None): return _draw("float64", size, loc, scale)
    def logistic(self, loc=0.0, scale=1.0, size=None): return _draw("float64", size, loc, scale)
    def lognormal(self, mean=0.0, sigma=1.0, size=None): return _draw("float64", size, mean, sigma)
    def noncentral_chisquare(self, df, nonc, size=None): return _draw("float64", size, df, nonc)
    def noncentral_f(self, dfnum, dfden, nonc, size=None): return _draw("float64", size, dfnum, dfden, nonc)
    def normal(self, loc=0.0, scale=1.0, size=None): return _draw("float64", size, loc, scale)
    def pareto(self, a, size=None): return _draw("float64", size, a)
    def power(self, a, size=None): return _draw("float64", size, a)
    def rayleigh(self, scale=1.0, size=None): return _draw("float64", size, scale)
    def standard_cauchy(self, size=None): return _draw("float64", size)
    def standard_t(self, df, size=None): return _draw("float64", size, df)
    def triangular(self, left, mode, right, size=None): return _draw("float64", size, left, mode, right)
    def uniform(self, low=0.0, high=1.0, size=None): return _draw("float64", size, low, high)
    def vonmises(self, mu, kappa, size=None): return _draw("float64", size, mu, kappa)
    def wald(self, mean, scale, size=None): return _draw("float64", size, mean, scale)
    def weibull(self, a, size=None): return _draw("float64", size, a)
    def binomial(self, n, p, size=None): return _draw("int64", size, n, p)
    def geometric(self, p, size=None): return _draw("int64", size, p)
    def hypergeometric(self, ngood, nbad, nsample, size=None): return _draw("int64", size, ngood, nbad, nsample)
    def logseries(self, p, size=None): return _draw("int64", size, p)
    def negative_binomial(self, n, p, size=None): return _draw("int64", size, n, p)
    def poisson(self, lam=1.0, size=None): return _draw("int64", size, lam)
    def zipf(self, a, size=None): return _draw("int64", size, a)
    def random(self, size=None, dtype=None, out=None): return _floats(size, dtype, out)
    def standard_normal(self, size=None, dtype=None, out=None): return _floats(size, dtype, out)
    def standard_exponential(self, size=None, dtype=None, method="zig", out=None): return _floats(size, dtype, out)
    def standard_gamma(self, shape, size=None, dtype=None, out=None): return _floats(size, dtype, out, shape)
    def bytes(self, length): return tl.some_bytes()

    def dirichlet(self, alpha, size=None):
        return NUMPY.fresh(_shape(size) + tl.require_rank(NUMPY.operand(alpha), 1, 1, "alpha"), "float64")

    def multinomial(self, n, pvals, size=None):
        shape = tl.require_rank(NUMPY.operand(pvals), 1, None, "pvals")
        return NUMPY.fresh(_shape(size, n, NUMPY.fresh(shape[:-1], "int64")) + shape[-1:], "int64")

    def multivariate_normal(self, mean, cov, size=None, check_valid="warn", tol=1e-08, *, method="svd"):
        return NUMPY.fresh(_shape(size) + tl.signature("n,nn->n", NUMPY.operand(mean), NUMPY.operand(cov)), "float64")

    def permutation(self, x, axis=0):
        items = NUMPY.operand(x)
        if not has_rank(items):
            return NUMPY.new((tl.some_size(),) + any_shape(), tl.unknown())
        return NUMPY.arange(tl.as_int(x)) if tl.rank(items) == 0 else NUMPY.reordered(items, axis)

    def shuffle(self, x, axis=0):
        if not tl.result_is_discarded():
            kept_nothing("shuffle")
        if tl.is_tensor(x):
            tl.axis(x, axis)
            tl.update(x, contents=None)
        elif isinstance(x, list) and tl.possibly(len(x) > 1):
            x[:] = tl.some_items(x[tl.some_size()], len(x))


class Generator(_Distributions):
    randint = rand = randn = seed = Lacking("a Generator has integers, random and standard_normal in place of this")

    def __init__(self, bit_generator):
        self.bit_generator = bit_generator

    def integers(self, low, high=None, size=None, dtype=None, endpoint=False):
        if tl.is_unknown(size):
            return tl.unknown()
        return NUMPY.fresh(_shape(size, low, 0 if high is None else high), NUMPY.dtype_of(dtype, "int64"))

    def choice(self, a, size=None, replace=True, p=None, axis=0, shuffle=True):
        return tl.unknown() if tl.is_unknown(size) else _chosen(a, size, p, replace, axis)

    def permuted(self, x, *, axis=None, out=None):
        return NUMPY.finish(NUMPY.reordered(x, axis), out)

    def multivariate_hypergeometric(self, colors, nsample, size=None, method="marginals"):
        return NUMPY.fresh(_shape(size) + tl.require_rank(NUMPY.operand(colors), 1, 1, "colors"), "int64")

    def spawn(self, n_children):
        return [Generator(tl.unknown()) for _ in range(n_children)]


class RandomState(_Distributions):
    def __init__(self, seed=None):
        pass

    def seed(self, seed=None):
        pass

    def rand(self, *args):
        return self.random(tl.map_items(tl.as_int, args) if args else None)

    def randn(self, *args):
        return self.rand(*args)

    def random_sample(self, size=None):
        return self.random(size)

    def randint(self, low, high=None, size=None, dtype=None):
        if size is None and dtype is not None and dtype is not int:
            return Generator(None).integers(low, high, size, dtype)
        bounds = (0, low) if high is None else (low, high)
        if size is None and is_bounded(*bounds):
            note_random_draw()
            return int_between(*bounds)
        return _draw(NUMPY.dtype_of(dtype, "int64"), size, low, 0 if high is None else high)

    def choice(self, a, size=None, replace=True, p=None):
        tl.require_rank(NUMPY.operand(a), 0, 1, "the population")
        return Generator(None).choice(a, size, replace, p)


def default_rng(seed=None):
    return Generator(tl.unknown())


_GLOBAL = RandomState()

ranf = sample = random_sample = _GLOBAL.random_sample
seed = _GLOBAL.seed
rand = _GLOBAL.rand
randn = _GLOBAL.randn
randint = _GLOBAL.randint
choice = _GLOBAL.choice
permutation = _GLOBAL.permutation
shuffle = _GLOBAL.shuffle
dirichlet = _GLOBAL.dirichlet
multinomial = _GLOBAL.multinomial
multivariate_normal = _GLOBAL.multivariate_normal
beta = _GLOBAL.beta
chisquare = _GLOBAL.chisquare
exponential = _GLOBAL.exponential
f = _GLOBAL.f
gamma = _GLOBAL.gamma
gumbel = _GLOBAL.gumbel
laplace = _GLOBAL.laplace
logistic = _GLOBAL.logistic
lognormal = _GLOBAL.lognormal
noncentral_chisquare = _GLOBAL.noncentral_chisquare
noncentral_f = _GLOBAL.noncentral_f
normal = _GLOBAL.normal
pareto = _GLOBAL.pareto
power = _GLOBAL.power
rayleigh = _GLOBAL.rayleigh
standard_cauchy = _GLOBAL.standard_cauchy
standard_t = _GLOBAL.standard_t
triangular = _GLOBAL.triangular
uniform = _GLOBAL.uniform
vonmises = _GLOBAL.vonmises
wald = _GLOBAL.wald
weibull = _GLOBAL.weibull
binomial = _GLOBAL.binomial
geometric = _GLOBAL.geometric
hypergeometric = _GLOBAL.hypergeometric
logseries = _GLOBAL.logseries
negative_binomial = _GLOBAL.negative_binomial
poisson = _GLOBAL.poisson
zipf = _GLOBAL.zipf
random = _GLOBAL.random
standard_normal = _GLOBAL.standard_normal
standard_exponential = _GLOBAL.standard_exponential
standard_gamma = _GLOBAL.standard_gamma
bytes = _GLOBAL.bytes
