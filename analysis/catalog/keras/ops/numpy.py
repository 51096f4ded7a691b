"""The NumPy-like part of keras.ops."""

import tensorls as tl
from tensorflow import _arrays as _tf_arrays
from tensorflow import _slicing
from tensorflow import math as _tf_math
from tensorflow import signal as _tf_signal
from tensorflow._core import dtype_of as _dtype_of
from tensorflow._core import new as _new
from tensorflow._core import sizes_of as _sizes_of
from tensorls.shapes import flat_or_whole as _flat_or_whole

from .._core import KERAS as _K
from .._core import SETTINGS as _SETTINGS
from .._core import operand as _operand
from .._core import operation as _operation

_NUMBER, _ORDERED, _REAL = "int float complex", "bool int float", "int float"


def _unary(gives, accepts=None):
    return _operation(lambda x: tl.elementwise(_K, gives, _operand(x), accepts=accepts))


def _binary(gives, accepts=None, op=None):
    return _operation(lambda x1, x2: tl.elementwise(_K, gives, x1, x2, accepts=accepts, op=op))


def _counted(x):
    """Bools are counted as ints."""
    return _K.retyped(x, "int32") if tl.certainly(tl.dtype(x) == "bool") else x


def _mean_dtype(x):
    return _K.averaged(tl.dtype(x))


arccos = arccosh = arcsin = arcsinh = arctan = arctanh = cos = cosh = sin = sinc = sinh = tan = tanh = _unary("floating")
exp = exp2 = expm1 = log = log10 = log1p = log2 = sqrt = _unary("floating")
ceil = fabs = floor = _unary("floating", _ORDERED)
abs = absolute = real = imag = _unary("real")
conj = conjugate = sign = negative = _unary("same", _NUMBER)
reciprocal = rsqrt = _unary("same", "float complex")
erf = erfc = erfinv = _unary("same", "float")
copy = trunc = _unary("same")
bitwise_invert = bitwise_not = _unary("same", "int")
isfinite = isinf = isnan = isneginf = isposinf = isreal = logical_not = signbit = _unary("bool")
square = _operation(lambda x: _counted(_K.rewritten(_operand(x))))
angle = _operation(lambda x: _K.angle(x))


@_operation
def deg2rad(x):
    x = _operand(x)
    return _K.retyped(x, "float64" if tl.dtype(x) == "int64" else _mean_dtype(x))


rad2deg = deg2rad


@_operation
def cbrt(x):
    return _K.real(deg2rad(_operand(x)))


i0 = cbrt

add = _binary("same", op="+")
subtract = _binary("same", _NUMBER, "-")
multiply = _binary("same", op="*")
floor_divide = _binary("same", _REAL, "//")
maximum = fmax = _binary("same", _ORDERED, "max")
minimum = fmin = _binary("same", _ORDERED, "min")
power = _binary("same", _NUMBER)
divide = true_divide = divide_no_nan = nextafter = _binary("floating")
arctan2 = logaddexp = logaddexp2 = _binary("floating", _ORDERED)
gcd = lcm = _binary("same", "int")
equal = not_equal = logical_and = logical_or = logical_xor = _binary("bool")
greater = greater_equal = less = less_equal = _binary("bool", _ORDERED)
mod = fmod = _operation(lambda x1, x2: _counted(tl.elementwise(_K, "same", x1, x2, accepts=_ORDERED, op="%")))
hypot = heaviside = _operation(lambda x1, x2: cbrt(tl.elementwise(_K, "same", x1, x2)))
bitwise_and = bitwise_or = bitwise_xor = _operation(lambda x, y: tl.elementwise(_K, "same", x, y, accepts="int"))
bitwise_left_shift = bitwise_right_shift = left_shift = right_shift = bitwise_and


@_operation
def isclose(x1, x2, rtol=1e-05, atol=1e-08, equal_nan=False):
    return tl.elementwise(_K, "bool", x1, x2)


@_operation
def allclose(x1, x2, rtol=1e-05, atol=1e-08, equal_nan=False):
    return all(isclose(x1, x2))


@_operation
def isin(x1, x2, assume_unique=False, invert=False):
    return _K.retyped(_operand(x1), "bool")


@_operation
def round(x, decimals=0):
    return _K.rewritten(_operand(x))


@_operation
def nan_to_num(x, nan=0.0, posinf=None, neginf=None):
    return _K.rewritten(_operand(x))


@_operation
def clip(x, x_min, x_max):
    x = _counted(_operand(x))
    return _K.shaped(x, tl.broadcast_to(tl.broadcast(x, _operand(x_min), _operand(x_max)), x))


@_operation
def where(condition, x1=None, x2=None):
    if x1 is None and x2 is None:
        return nonzero(_operand(condition))
    tl.require(x1 is not None and x2 is not None, "invalid-argument", "needs both of x1 and x2, or neither")
    value = _K.where(condition, x1, x2)
    dtypes = [tl.dtype(each) for each in (x1, x2) if tl.is_tensor(each)]
    return value if len(dtypes) < 2 or tl.certainly(dtypes[0] == dtypes[1]) else _K.retyped(value, tl.unknown())


@_operation
def nonzero(x):
    return list(_K.nonzero(x))


def _reduction(dtype=tl.dtype, nonempty=False):
    def function(x, axis=None, keepdims=False):
        x = _operand(x)
        return tl.reduce(_K, x, None if tl.certainly(tl.rank(x) == 0) else axis, keepdims, dtype(x), nonempty=nonempty)

    return _operation(function)


amax = amin = nanmax = nanmin = ptp = _reduction()
logsumexp = _reduction(lambda x: tl.require_dtype(x, "float"))
all = any = _reduction(lambda x: "bool")
argmax = argmin = nanargmax = nanargmin = _reduction(lambda x: "int32", True)
mean = median = nanmedian = nanstd = nanvar = var = _reduction(_mean_dtype)
std = nanmean = _reduction(lambda x: tl.dtype(_K.angle(x)))
sum = nansum = nanprod = _reduction(lambda x: _K.accumulated(tl.dtype(x)))


def max(x, axis=None, keepdims=False, initial=None):
    return amax(x, axis, keepdims)


min = max


def prod(x, axis=None, keepdims=False, dtype=None):
    return sum(x, axis, keepdims) if dtype is None else cast(sum(x, axis, keepdims), tl.unknown())


def count_nonzero(x, axis=None):
    return cast(any(x, axis), "int32")


@_operation
def average(x, axis=None, weights=None):
    value = mean(_operand(x), axis)
    return value if weights is None else _K.retyped(value, _K.averaged(tl.promote(_K, _operand(x), _operand(weights))))


@_operation
def quantile(x, q, axis=None, method="linear", keepdims=False):
    value = mean(_operand(x), axis, keepdims)
    return _K.shaped(value, tl.shape(_operand(q)) + tl.shape(value))


percentile = nanquantile = nanpercentile = quantile


@_operation
def cumsum(x, axis=None, dtype=None):
    x = _counted(_operand(x))
    if axis is not None:
        tl.axis(x, axis)
    return _counted(_K.new(_flat_or_whole(x, axis), _dtype_of(dtype, tl.dtype(x)), x))


cumprod = nancumsum = nancumprod = cumsum


@_operation
def sort(x, axis=-1):
    return _K.sort(x, axis)


@_operation
def argsort(x, axis=-1):
    return _K.argsort(x, axis) if tl.possibly(tl.rank(_operand(x)) > 0) else tl.unknown()


@_operation
def argpartition(x, kth, axis=-1):
    return _K.argsort(x, axis)


@_operation
def top_k(x, k, sorted=True):
    return _tf_math.top_k(_operand(x), k)


@_operation
def in_top_k(targets, predictions, k):
    return _K.retyped(_operand(targets), "bool")


@_operation
def searchsorted(sorted_sequence, values, side="left"):
    return _K.retyped(_operand(values), "int32")


@_operation
def digitize(x, bins):
    return _K.retyped(_operand(x), "int32")


def _creation(shape, dtype=None):
    return _new(_sizes_of(shape), _dtype_of(dtype, _SETTINGS.floatx))


zeros = ones = empty = _creation


def full(shape, fill_value, dtype=None):
    value = _creation(shape, dtype)
    tl.broadcast_to(_operand(fill_value), value)
    return value


@_operation
def zeros_like(x, dtype=None):
    x = _operand(x)
    return _K.retyped(x, _dtype_of(dtype, tl.dtype(x)))


ones_like = empty_like = zeros_like


@_operation
def full_like(x, fill_value, dtype=None):
    tl.broadcast_to(_operand(fill_value), _operand(x))
    return zeros_like(x, dtype)


def eye(N, M=None, k=0, dtype=None):
    return _creation((N, N if M is None else M), dtype)


tri = eye


def identity(n, dtype=None):
    return _creation((n, n), dtype)


def arange(start, stop=None, step=None, dtype=None):
    values = _tf_arrays.range(start, stop, 1 if step is None else step)
    return values if dtype is None else cast(values, dtype)


def linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None, axis=0):
    if retstep:
        return tl.unknown()
    ends = tl.elementwise(_K, "floating", start, stop)
    return _new(tl.with_axis(ends, axis, tl.as_int(num)), _dtype_of(dtype, tl.dtype(ends)))


def logspace(start, stop, num=50, endpoint=True, base=10, dtype=None, axis=0):
    return linspace(start, stop, num, dtype=dtype, axis=axis)


@_operation
def cast(x, dtype):
    return _operand(x) if dtype is None else tl.like(_operand(x), dtype=_dtype_of(dtype))


saturate_cast = cast


def array(x, dtype=None):
    return cast(x, dtype)


def convert_to_tensor(x, dtype=None, sparse=None, ragged=None):
    return cast(x, dtype)


def convert_to_numpy(x):
    return x.__array__() if tl.is_tensor(x) else _operand(x).numpy()


def is_tensor(x):
    return _tf_arrays.is_tensor(x) and not hasattr(type(x), "_takes_over_operators")


def shape(x):
    """A size that the graph leaves open is a scalar tensor."""
    if tl.is_tensor(x) and hasattr(type(x), "_takes_over_operators"):
        return x.shape
    x = _operand(x)
    if not tl.certainly(tl.field(x, "traced")):
        return tuple(tl.shape(x))
    return tl.map_items(lambda size: tl.like(_new((), "int32", x), contents=size) if tl.is_open(size) else size, tl.shape(x))


def ndim(x):
    return tl.rank(_operand(x))


def dtype(x):
    return tl.dtype(_operand(x))


size = _operation(lambda x: _tf_arrays.size(_operand(x)))
stop_gradient = _operation(lambda variable: tl.like(_operand(variable)))
reshape = _operation(lambda x, newshape: tl.reshape(_K, _operand(x), _sizes_of(newshape, -1)))
ravel = _operation(lambda x: _K.ravel(x))
squeeze = _operation(lambda x, axis=None: _K.squeeze(x, axis))
expand_dims = _operation(lambda x, axis: _K.expand_dims(x, axis))
transpose = _operation(lambda x, axes=None: _K.transpose(x, axes))
swapaxes = _operation(lambda x, axis1, axis2: _K.swapaxes(x, axis1, axis2))
moveaxis = _operation(lambda x, source, destination: _K.moveaxis(x, source, destination))
broadcast_to = _operation(lambda x, shape: _tf_arrays.broadcast_to(_operand(x), shape))
flip = _operation(lambda x, axis=None: _K.flip(x, axis))
fliplr = _operation(lambda x: _K.fliplr(x))
flipud = _operation(lambda x: _K.flipud(x))
roll = _operation(lambda x, shift, axis=None: _K.roll(x, shift, axis))
rot90 = _operation(lambda array, k=1, axes=(0, 1): _K.rot90(array, k, axes))
tile = _operation(lambda x, repeats: _K.tile(x, repeats))
repeat = _operation(lambda x, repeats, axis=None: _K.repeat(x, repeats, axis))
pad = _operation(lambda x, pad_width, mode="constant", constant_values=None: _K.pad(x, pad_width))
tril = triu = _operation(lambda x, k=0: _K.tril(x, k))
diag = _operation(lambda x, k=0: _K.diag(x, k))
diagflat = _operation(lambda x, k=0: _K.diagflat(x, k))
diagonal = _operation(lambda x, offset=0, axis1=0, axis2=1: _K.diagonal(x, offset, axis1, axis2))
trace = _operation(lambda x, offset=0, axis1=0, axis2=1: _K.trace(x, offset, axis1, axis2))
diff = _operation(lambda a, n=1, axis=-1: _K.diff(a, n, axis))
vander = _operation(lambda x, N=None, increasing=False: _K.retyped(_K.vander(x, N), tl.dtype(_operand(x))))
meshgrid = _operation(lambda *x, indexing="xy": _tf_arrays.meshgrid(*_K.operands(x), indexing=indexing))

concatenate = _operation(lambda xs, axis=0: _K.concatenate(xs, axis) if tl.possibly(len(xs) != 1) else copy(xs[0]))
stack = _operation(lambda x, axis=0: _K.stack(x, axis))
hstack = _operation(lambda xs: _K.hstack(xs))
vstack = _operation(lambda xs: concatenate(xs, 0))
dstack = _operation(lambda xs: _K.dstack(xs))
append = _operation(lambda x1, x2, axis=None: _K.append(x1, x2, axis))
unstack = _operation(lambda x, num=None, axis=0: _tf_arrays.unstack(_operand(x), num, axis))
split = _operation(lambda x, indices_or_sections, axis=0: _K.split(x, indices_or_sections, axis))
array_split = _operation(lambda x, indices_or_sections, axis=0: _K.array_split(x, indices_or_sections, axis))
hsplit = _operation(lambda x, indices_or_sections: _K.hsplit(x, indices_or_sections))
vsplit = _operation(lambda x, indices_or_sections: _K.split(x, indices_or_sections, 0))
dsplit = _operation(lambda x, indices_or_sections: _K.dsplit(x, indices_or_sections))

matmul = _operation(lambda x1, x2: _K.matmul(x1, x2))
dot = _operation(lambda x1, x2: _K.dot(x1, x2))
inner = _operation(lambda x1, x2: _K.inner(x1, x2))
outer = _operation(lambda x1, x2: _K.outer(x1, x2))
vdot = _operation(lambda x1, x2: _K.vdot(x1, x2))
kron = _operation(lambda x1, x2: _K.kron(x1, x2))
tensordot = _operation(lambda x1, x2, axes=2: _K.tensordot(x1, x2, axes))
einsum = _operation(lambda subscripts, *operands, **options: _K.einsum(subscripts, *operands))
cross = _operation(lambda x1, x2, axisa=-1, axisb=-1, axisc=-1, axis=None: _K.cross(x1, x2, axisa, axisb, axisc, axis))
trapezoid = _operation(lambda y, x=None, dx=1.0, axis=-1: _K.trapezoid(y, x, dx, axis))

get_item = _operation(lambda x, key: _slicing.item(_operand(x), key))
take_along_axis = _operation(lambda x, indices, axis=None: _K.take_along_axis(x, _operand(indices, "int32"), axis))
slice = _operation(lambda inputs, start_indices, shape: _slicing.slice_(_operand(inputs), start_indices, shape))
slice_update = _operation(lambda inputs, start_indices, updates: _K.rewritten(_operand(inputs)))
scatter = _operation(lambda indices, values, shape: _slicing.scatter_nd(_operand(indices), _operand(values), shape))
scatter_update = _operation(lambda inputs, indices, updates, reduction=None: _K.rewritten(_operand(inputs)))


@_operation
def take(x, indices, axis=None):
    x = _operand(x)
    return _slicing.gather(_K.ravel(x) if axis is None else x, _operand(indices, "int32"), axis=axis)


@_operation
def segment_sum(data, segment_ids, num_segments=None, sorted=False):
    count = tl.some_size() if num_segments is None else num_segments
    return _tf_math.unsorted_segment_sum(_operand(data), _operand(segment_ids), count)


segment_max = segment_min = segment_prod = segment_sum


@_operation
def rearrange(tensor, pattern, **axes_lengths):
    return _K.shaped(_operand(tensor), tl.einops("rearrange", _operand(tensor), pattern, axes_lengths))


@_operation
def bincount(x, weights=None, minlength=0, sparse=False):
    x = _operand(x)
    return _K.new(tl.shape(x)[:-1] + (tl.some_size(),), "int32" if weights is None else tl.unknown(), x)


@_operation
def select(condlist, choicelist, default=0):
    return _K.retyped(_K.select(condlist, choicelist, default), tl.unknown())


@_operation
def unique(x, sorted=True, return_index=False, return_inverse=False, return_counts=False, axis=None, size=None, fill_value=None):
    if return_index or return_inverse or return_counts:
        return tl.unknown()
    x, count = _operand(x), _K.data_size(size)
    return _K.shaped(x, (count,) if axis is None else tl.with_size(x, axis, count))


@_operation
def corrcoef(x):
    x = _operand(x)
    return _K.retyped(_K.corrcoef(x), tl.dtype(deg2rad(x))) if tl.certainly(tl.rank(x) == 2 and tl.size(x, 0) > 1) else tl.unknown()


@_operation
def ldexp(x1, x2):
    return _K.retyped(tl.elementwise(_K, "bool", x1, x2), tl.unknown())


@_operation
def cdist(x, y):
    x, y = _operand(x), _operand(y)
    return _K.new(tl.signature("...pd,...qd->...pq", x, y), tl.dtype(x), x, y)


@_operation
def extract_sequences(x, sequence_length, sequence_stride):
    return _tf_signal.frame(_operand(x), sequence_length, sequence_stride)


@_operation
def fft(x):
    part = _K.shaped(_operand(x[0]), tl.same_shape(_operand(x[0]), _operand(x[1])))
    return part, tl.like(part)


fft2 = ifft2 = fft


@_operation
def rfft(x, fft_length=None):
    spectrum = _tf_signal.rfft(_operand(x), None if fft_length is None else (fft_length,))
    return real(spectrum), imag(spectrum)
