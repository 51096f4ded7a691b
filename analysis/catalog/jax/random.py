import tensorls as tl
from tensorls.shapes import any_shape, has_rank, replace_axis
from tensorls.tracing import TRACE

from ._core import JAX, shape_of, static
from ._keys import consume, fresh_note

_TYPED = "key<fry>"


def _made(shape, dtype, *inputs):
    made = JAX.new(shape, dtype, *inputs)
    return tl.like(made, note=fresh_note(), traced=tl.certainly(TRACE.staging) or tl.field(made, "traced"))


def _seed(seed):
    x = JAX.operand(seed)
    tl.require_rank(x, 0, 0, "the seed")
    tl.require_dtype(x, "int bool", "the seed")
    return x


def key(seed, *, impl=None):
    return _made((), _TYPED if impl is None else tl.unknown(), _seed(seed))


def PRNGKey(seed, *, impl=None):
    return _made((2 if impl is None else tl.some_size(),), "uint32", _seed(seed))


def _single(key):
    """The array of one key: a typed scalar, or a vector of uint32."""
    x = JAX.operand(key)
    dtype = tl.dtype(x)
    if tl.is_constant(dtype):
        tl.require(dtype == "uint32" or dtype.startswith("key"), "dtype-mismatch", "needs a key from jax.random.key, but got {}", key)
        tl.require(tl.rank(x) == (1 if dtype == "uint32" else 0), "rank-mismatch", "needs a single key, but got {}; use jax.vmap", x)
    return x


def _spent(key):
    x = _single(key)
    consume(key)
    return x


def split(key, num=2):
    x = _spent(key)
    return _made(shape_of(num) + tl.shape(x), tl.dtype(x), x)


def fold_in(key, data):
    x, data = _single(key), JAX.operand(data)
    tl.require_rank(data, 0, 0, "the data")
    return _made(tl.shape(x), tl.dtype(x), x, data)


def clone(key):
    x = JAX.operand(key)
    return _made(tl.shape(x), tl.dtype(x), x)


def key_data(keys):
    x = JAX.operand(keys)
    if not tl.is_constant(tl.dtype(x)):
        return JAX.new(any_shape(), "uint32", x)
    return JAX.new(tl.shape(x) + (2,), "uint32", x) if tl.dtype(x) == _TYPED else x


def wrap_key_data(key_bits_array, *, impl=None):
    x = JAX.operand(key_bits_array)
    return _made(tl.shape(x)[:-1], _TYPED if impl is None else tl.unknown(), x)


def _shape(shape, *parameters):
    common = tl.broadcast(*parameters) if parameters else ()
    return common if shape is None else tl.broadcast_to(common, shape_of(shape))


def _draw(key, shape, dtype, *parameters):
    parameters = tl.map_items(JAX.convert_data, parameters)
    return JAX.new(_shape(shape, *parameters), dtype, _spent(key), *parameters)


def _float(dtype):
    return tl.require_dtype(JAX.dtype_of(dtype, JAX.default_float), "float complex", "the result")


def _int(dtype):
    return JAX.dtype_of(dtype, JAX.default_int)


def normal(key, shape=(), dtype=None, *, out_sharding=None):
    return _draw(key, shape, _float(dtype))


cauchy = exponential = laplace = logistic = maxwell = normal


def gumbel(key, shape=(), dtype=None, mode=None, *, out_sharding=None):
    return _draw(key, shape, _float(dtype))


def uniform(key, shape=(), dtype=None, minval=0.0, maxval=1.0, *, out_sharding=None):
    return _draw(key, shape, _float(dtype), minval, maxval)


def bits(key, shape=(), dtype=None, *, out_sharding=None):
    return _draw(key, shape, JAX.dtype_of(dtype, "u" + JAX.default_int))


def randint(key, shape, minval, maxval, dtype=None, *, out_sharding=None):
    return _draw(key, shape, tl.require_dtype(_int(dtype), "int", "the result"), minval, maxval)


def rademacher(key, shape=(), dtype=None):
    return _draw(key, shape, _int(dtype))


def bernoulli(key, p=0.5, shape=None, mode="low", *, out_sharding=None):
    tl.require_dtype(JAX.convert_data(p), "float", "p")
    return _draw(key, shape, "bool", p)


def truncated_normal(key, lower, upper, shape=None, dtype=None, *, out_sharding=None):
    return _draw(key, shape, _float(dtype), lower, upper)


def pareto(key, b, shape=None, dtype=None):
    b = JAX.convert_data(b)
    return _draw(key, tl.broadcast(b, () if shape is None else shape_of(shape)), _float(dtype), b)


@tl.aliases(df="a", scale="a", mean="a")
def gamma(key, a, shape=None, dtype=None):
    return _draw(key, shape, _float(dtype), a)


loggamma = chisquare = rayleigh = wald = gamma


def lognormal(key, sigma=JAX.zeros((), "float32"), shape=None, dtype=None):
    return _draw(key, shape, tl.promote(JAX, _float(dtype), sigma), sigma)


@tl.aliases(df="p")
def generalized_normal(key, p, shape=(), dtype=None):
    return _draw(key, shape, _float(dtype), p)


t = generalized_normal


@tl.aliases(dfnum="a", dfden="b", n="a", p="b")
def beta(key, a, b, shape=None, dtype=None):
    return _draw(key, shape, _float(dtype), a, b)


f = binomial = beta


def triangular(key, left, mode, right, shape=None, dtype=None):
    return _draw(key, shape, _float(dtype), left, mode, right)


@tl.aliases(p="lam")
def poisson(key, lam, shape=None, dtype=None):
    return _draw(key, shape, _int(dtype), lam)


geometric = poisson


def _vectors(key, shape, dtype, *parameters):
    """Draws whose last axis is that of the parameters."""
    common = tl.require_rank(tl.broadcast(*parameters), 1, None)
    return JAX.new(_shape(shape, common[:-1]) + common[-1:], dtype, _spent(key))


def dirichlet(key, alpha, shape=None, dtype=None):
    return _vectors(key, shape, _float(dtype), JAX.convert_data(alpha))


def multinomial(key, n, p, *, shape=None, dtype=None, unroll=1):
    p = JAX.operand(p)
    return _draw(key, tl.shape(p) if shape is None else shape, _float(dtype), p)


def multivariate_normal(key, mean, cov, shape=None, dtype=None, method="cholesky"):
    mean, cov = JAX.operand(mean), JAX.operand(cov)
    return _vectors(key, shape, JAX.widened(mean, cov, *(() if dtype is None else (_float(dtype),))), tl.signature("...n,...nn->...n", mean, cov))


def ball(key, d, p=2, shape=(), dtype=None):
    return _draw(key, shape_of(shape) + shape_of(d), _float(dtype))


def orthogonal(key, n, shape=(), dtype=None, m=None):
    return _draw(key, shape_of(shape) + shape_of((n, n if m is None else m)), _float(dtype))


def categorical(key, logits, axis=-1, shape=None, replace=True, mode=None):
    logits = JAX.operand(logits)
    return JAX.new(_shape(shape, tl.without_axis(logits, axis)), JAX.default_int, _spent(key), logits)


def _population(value):
    """An int stands for a range."""
    x = JAX.operand(value)
    return JAX.arange(tl.as_int(static(value))) if tl.certainly(tl.rank(x) == 0) else x


def permutation(key, x, axis=0, independent=False, *, out_sharding=None):
    x = _population(x)
    if not has_rank(x):
        return JAX.new(any_shape(), tl.unknown(), _spent(key))
    tl.axis(x, axis)
    return JAX.new(tl.shape(x), tl.dtype(x), _spent(key), x)


def choice(key, a, shape=(), replace=True, p=None, axis=0, mode=None):
    x, shape = _population(a), shape_of(shape)
    if not has_rank(x):
        return JAX.new(any_shape(), tl.unknown(), _spent(key))
    count = tl.size(x, axis)
    if p is not None:
        tl.same_size(count, tl.require_rank(JAX.operand(p), 1, 1, "p")[0], "there are {} choices, but {} probabilities")
    if replace is False:
        tl.require(tl.numel(shape) <= count, "shape-mismatch", "cannot draw {} of {} without replacement", tl.numel(shape), count)
    return JAX.new(replace_axis(x, axis, shape), tl.dtype(x), _spent(key), x)
