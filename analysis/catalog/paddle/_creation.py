"""New tensors, and conversions."""

import builtins

import tensorls as tl
from tensorls.arrays.dtypes import item_size, some_number
from tensorls.shapes import is_sequence, size_of, triangle_count

from . import _graph
from ._core import ALIASES, PADDLE, fresh, is_array, is_foreign, is_int, operand, plain, same
from ._parameter import EagerParamBase as _Parameter

__aliases__ = ALIASES


def _own(data):
    """In nested data, NumPy converts the tensors of any framework."""
    if tl.is_tensor(data):
        return tl.like(data, cls=PADDLE.tensor, note=None, device=None, requires_grad=False)
    return tl.map_items(_own, data) if is_sequence(data) else data


def to_tensor(data, dtype=None, place=None, stop_gradient=True, **options):
    if tl.is_tensor(data):
        made = tl.like(operand(_own(data) if is_array(data) else data), cls=PADDLE.tensor)
    else:
        made = tl.nested(PADDLE, _own(data))
        if tl.is_unknown(tl.dtype_kind(made)) or tl.dtype_kind(made) == "float":
            made = tl.like(made, dtype=_listed_float(data, tl.dtype(made)))
    return made if dtype is None else cast(made, dtype)


def _listed_float(data, dtype):
    """Floats in a list take the default dtype, unless they are in Paddle's tensors."""
    while is_sequence(data) and tl.certainly(len(data) > 0):
        data = data[0]
    return (
        PADDLE.default_float
        if tl.is_tensor(data) and not is_tensor(data) and tl.certainly(dtype in ("float32", "float64"))
        else dtype
    )


def as_tensor(data, dtype=None, device=None, requires_grad=False, pin_memory=False):
    return to_tensor(data, dtype)


def from_numpy(ndarray):
    return to_tensor(ndarray)


def from_dlpack(dlpack, *, device=None, copy=None):
    return _own(dlpack) if tl.is_tensor(dlpack) else fresh(tl.shape(tl.unknown()), tl.unknown())


def asarray(obj, *, dtype=None, **options):
    return to_tensor(_own(obj), dtype)


def cast(x, dtype):
    return tl.like(operand(x), cls=PADDLE.tensor, dtype=PADDLE.dtype_of(dtype))


def clone(x, name=None):
    return x.clone() if is_foreign(x) else tl.like(operand(x), cls=PADDLE.tensor)


def assign(x, output=None):
    if is_foreign(x) and not is_array(x):
        return tl.unknown()
    made = clone(x) if tl.is_tensor(x) and not is_array(x) else tl.like(to_tensor(x), dtype=tl.unknown())
    return PADDLE.finish(made, output)


def _created(shape, dtype, default=None, out=None, **options):
    return PADDLE.finish(
        fresh(tl.as_shape(shape), PADDLE.dtype_of(dtype, default or PADDLE.default_float)), out
    )


def zeros(shape, *rest, dtype=None, **options):
    if rest and (is_int(shape) or is_int(rest[0])):
        return _created((shape,) + rest, dtype, **options)
    if rest and not is_sequence(shape) and tl.is_unknown(rest[0]):
        return fresh(tl.shape(tl.unknown()), tl.unknown())
    return _created(shape, rest[0] if rest else dtype, **options)


ones = empty = rand = randn = standard_normal = zeros


def full(shape, fill_value, dtype=None, name=None, **options):
    if tl.is_unknown(fill_value) or tl.is_tensor(fill_value) or isinstance(fill_value, builtins.complex):
        return _created(shape, tl.unknown() if dtype is None else dtype, **options)
    return _created(shape, dtype, "bool" if isinstance(fill_value, bool) else None, **options)


def zeros_like(x, dtype=None, name=None, **options):
    return fresh(tl.shape(operand(x)), PADDLE.dtype_of(dtype, tl.dtype(x)))


ones_like = empty_like = randn_like = zeros_like


def rand_like(x, name=None, *, dtype=None, **options):
    return zeros_like(x, dtype)


def full_like(x, fill_value, dtype=None, name=None, **options):
    return zeros_like(x, dtype)


def randint_like(x, low=0, high=None, dtype=None, name=None):
    return zeros_like(x, dtype)


def eye(num_rows, num_columns=None, dtype=None, name=None, **options):
    return _created((num_rows, num_rows if num_columns is None else num_columns), dtype, **options)


def arange(start=0, end=None, step=1, dtype=None, *, out=None, **options):
    bounds = (plain(0 if end is None else start), plain(start if end is None else end), plain(step))
    if dtype is None:
        dtype = tl.promote(PADDLE, "int64", *bounds)
        if tl.possibly(dtype != "int64") and any([tl.is_tensor(bound) for bound in (start, end, step)]):
            dtype = tl.unknown()
    if tl.certainly((bounds[1] - bounds[0]) * bounds[2] < 0):
        return tl.unknown()
    return _created(tl.shape(PADDLE.arange(*bounds)), dtype, out=out)


def linspace(start, stop, num, dtype=None, name=None, **options):
    return _created((size_of(num, "num"),), dtype, **options)


def logspace(start, stop, num, base=10.0, dtype=None, name=None):
    return linspace(start, stop, num, dtype)


def uniform(shape, dtype=None, min=0, max=1.0, seed=0, name=None, **options):
    return _created(shape, dtype, **options)


def randint(low=0, high=None, shape=(1,), dtype=None, name=None, **options):
    if is_sequence(high):
        shape = high
    return _created(shape, dtype, "int64", **options)


def randperm(n, dtype="int64", name=None, **options):
    return _created((n,), dtype, "int64", **options)


def normal(mean=0.0, std=1.0, shape=None, name=None, *, out=None):
    for value in (mean, std):
        if tl.is_tensor(value) or tl.is_unknown(value) and shape is None:
            return PADDLE.finish(same(value) if tl.is_tensor(value) else tl.unknown(), out)
    return _created(shape, None, out=out)


log_normal = normal


def bernoulli(x, p=None, name=None):
    return same(x)


def multinomial(x, num_samples=1, replacement=False, name=None, *, out=None):
    return _created(tl.require_rank(operand(x), 1, 2)[:-1] + (num_samples,), "int64", out=out)


def meshgrid(*args, indexing="ij", name=None):
    vectors = args[0] if tl.certainly(len(args) == 1) and not tl.is_tensor(args[0]) else args
    if tl.is_unknown(vectors):
        return vectors
    return list(PADDLE.meshgrid(*vectors, indexing=indexing or "ij"))


def tril_indices(row, col, offset=0, dtype="int64"):
    return _created((2, triangle_count(row, row if col is None else col, offset)), dtype)


def triu_indices(row, col=None, offset=0, dtype="int64"):
    return tril_indices(row if col is None else col, row, -offset, dtype)


def create_parameter(
    shape, dtype, name=None, attr=None, is_bias=False, default_initializer=None, device=None
):
    return None if attr is False else tl.like(_created(shape, dtype), cls=_Parameter)


def is_tensor(x):
    return isinstance(x, PADDLE.tensor)


def is_floating_point(x):
    return bool(tl.dtype_kind(operand(x)) == "float")


def is_integer(x):
    return bool(tl.dtype_kind(operand(x)) == "int")


def is_complex(x):
    return bool(tl.dtype_kind(operand(x)) == "complex")


def shape(input):
    sizes = tl.shape(operand(input))
    return tl.tensor(PADDLE.tensor, (len(sizes),), "int64", contents=sizes if tl.is_exact(sizes) else None)


def numel(x, name=None):
    return tl.tensor(PADDLE.tensor, (), "int64", contents=tl.numel(operand(x)))


def rank(input):
    return tl.tensor(PADDLE.tensor, (), "int32", contents=tl.rank(operand(input)))


def tolist(x):
    _graph.require_eager(x, "tolist")
    sizes = tl.shape(operand(x))
    if not tl.is_exact(sizes):
        return tl.unknown()
    value = some_number(tl.dtype(x))
    for size in sizes[::-1]:
        value = list(tl.some_items(value, size))
    return value


def _viewed_as(x, dtype):
    dtype = PADDLE.dtype_of(dtype)
    old, new = item_size(tl.dtype(x)), item_size(dtype)
    if tl.certainly(old == new):
        return fresh(tl.shape(x), dtype)
    return fresh(tl.with_size(x, -1, tl.size(x, -1) * old // new), dtype)
