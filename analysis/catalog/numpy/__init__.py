import math as _math

import tensorls as _tl
from tensorls.arrays.elementwise import Ufunc as ufunc

from . import exceptions, fft, lib, linalg, random, testing, typing
from ._core import NUMPY as _NUMPY
from ._ndarray import flatiter, ndarray
from ._removed import check_missing as __check_missing__
from ._core import NUMPY as __framework__
from ._types import (
    bool_, can_cast, complex64, complex128, complexfloating, dtype, finfo, float16, float32, float64, floating, generic,
    iinfo, inexact, int8, int16, int32, int64, integer, isscalar, issubdtype, number, promote_types, result_type,
    signedinteger, uint8, uint16, uint32, uint64, unsignedinteger,
)
from ._utilities import Subscripted as _Subscripted
from ._utilities import (
    allclose, array2string, array_equal, ascontiguousarray, asfortranarray, broadcast, copyto, errstate, fill_diagonal,
    frombuffer, fromfile, fromiter, fromstring, genfromtxt, imag, loadtxt, ndenumerate, ndindex, place, put, put_along_axis,
    putmask, real, real_if_close, require, roots, shares_memory, vectorize,
)
from ._utilities import savetxt
from ._utilities import no_result as _no_result

__version__ = _tl.version("numpy") or _tl.some_str()

newaxis = None
pi = _math.pi
e = _math.e
inf = _math.inf
nan = _math.nan
euler_gamma = 0.5772156649015329
True_ = bool_(True)
False_ = bool_(False)

bool = bool_
byte = int8
short = int16
intc = int32
int_ = intp = long = longlong = int64
ubyte = uint8
ushort = uint16
uintc = uint32
uint = uintp = ulong = ulonglong = uint64
half = float16
single = float32
double = float64
csingle = complex64
cdouble = complex128

r_ = _Subscripted(lambda key: _NUMPY.join_key(key, False))
c_ = _Subscripted(lambda key: _NUMPY.join_key(key, True))
mgrid = _Subscripted(lambda key: _NUMPY.grid(key, False))
ogrid = _Subscripted(lambda key: _NUMPY.grid(key, True))
s_ = _Subscripted(lambda key: key)
index_exp = _Subscripted(lambda key: key if isinstance(key, tuple) else (key,))

array_equiv = array_equal
may_share_memory = shares_memory
array_repr = array_str = array2string
printoptions = errstate
save = savez = savez_compressed = set_printoptions = _no_result

# Creation
array = _NUMPY.array
asarray = asanyarray = asarray_chkfinite = _NUMPY.asarray
from_dlpack = _NUMPY.asarray
astype = _NUMPY.astype
copy = _NUMPY.copy
zeros = _NUMPY.zeros
ones = _NUMPY.ones
empty = _NUMPY.empty
full = _NUMPY.full
zeros_like = _NUMPY.zeros_like
ones_like = _NUMPY.ones_like
empty_like = _NUMPY.empty_like
full_like = _NUMPY.full_like
eye = _NUMPY.eye
identity = _NUMPY.identity
tri = _NUMPY.tri
arange = _NUMPY.arange
linspace = _NUMPY.linspace
logspace = _NUMPY.logspace
geomspace = _NUMPY.geomspace
meshgrid = _NUMPY.meshgrid
ix_ = _NUMPY.ix_
indices = _NUMPY.indices
fromfunction = _NUMPY.fromfunction
diag_indices = _NUMPY.diag_indices
diag_indices_from = _NUMPY.diag_indices_from
tril_indices = _NUMPY.tril_indices
triu_indices = _NUMPY.triu_indices
tril_indices_from = _NUMPY.tril_indices_from
triu_indices_from = _NUMPY.triu_indices_from
vander = _NUMPY.vander
bartlett = blackman = hamming = hanning = _NUMPY.window
kaiser = _NUMPY.kaiser

# Single elements
sin = _NUMPY.ufunc_named("sin")
cos = _NUMPY.ufunc_named("cos")
tan = _NUMPY.ufunc_named("tan")
arcsin = _NUMPY.ufunc_named("arcsin")
arccos = _NUMPY.ufunc_named("arccos")
arctan = _NUMPY.ufunc_named("arctan")
asin = _NUMPY.ufunc_named("asin")
acos = _NUMPY.ufunc_named("acos")
atan = _NUMPY.ufunc_named("atan")
sinh = _NUMPY.ufunc_named("sinh")
cosh = _NUMPY.ufunc_named("cosh")
tanh = _NUMPY.ufunc_named("tanh")
arcsinh = _NUMPY.ufunc_named("arcsinh")
arccosh = _NUMPY.ufunc_named("arccosh")
arctanh = _NUMPY.ufunc_named("arctanh")
asinh = _NUMPY.ufunc_named("asinh")
acosh = _NUMPY.ufunc_named("acosh")
atanh = _NUMPY.ufunc_named("atanh")
exp = _NUMPY.ufunc_named("exp")
exp2 = _NUMPY.ufunc_named("exp2")
expm1 = _NUMPY.ufunc_named("expm1")
log = _NUMPY.ufunc_named("log")
log2 = _NUMPY.ufunc_named("log2")
log10 = _NUMPY.ufunc_named("log10")
log1p = _NUMPY.ufunc_named("log1p")
sqrt = _NUMPY.ufunc_named("sqrt")
rint = _NUMPY.ufunc_named("rint")
spacing = _NUMPY.ufunc_named("spacing")
rad2deg = _NUMPY.ufunc_named("rad2deg")
degrees = _NUMPY.ufunc_named("degrees")
deg2rad = _NUMPY.ufunc_named("deg2rad")
radians = _NUMPY.ufunc_named("radians")
cbrt = _NUMPY.ufunc_named("cbrt")
fabs = _NUMPY.ufunc_named("fabs")
ceil = _NUMPY.ufunc_named("ceil")
floor = _NUMPY.ufunc_named("floor")
trunc = _NUMPY.ufunc_named("trunc")
fix = _NUMPY.ufunc_named("fix")
sign = _NUMPY.ufunc_named("sign")
positive = _NUMPY.ufunc_named("positive")
negative = _NUMPY.ufunc_named("negative")
invert = _NUMPY.ufunc_named("invert")
bitwise_not = _NUMPY.ufunc_named("bitwise_not")
bitwise_invert = _NUMPY.ufunc_named("bitwise_invert")
reciprocal = _NUMPY.ufunc_named("reciprocal")
conjugate = _NUMPY.ufunc_named("conjugate")
conj = _NUMPY.ufunc_named("conj")
square = _NUMPY.ufunc_named("square")
abs = _NUMPY.ufunc_named("abs")
absolute = _NUMPY.ufunc_named("absolute")
isnan = _NUMPY.ufunc_named("isnan")
isfinite = _NUMPY.ufunc_named("isfinite")
isinf = _NUMPY.ufunc_named("isinf")
isnat = _NUMPY.ufunc_named("isnat")
logical_not = _NUMPY.ufunc_named("logical_not")
signbit = _NUMPY.ufunc_named("signbit")
isneginf = _NUMPY.ufunc_named("isneginf")
isposinf = _NUMPY.ufunc_named("isposinf")
isreal = _NUMPY.ufunc_named("isreal")
iscomplex = _NUMPY.ufunc_named("iscomplex")
bitwise_count = _NUMPY.ufunc_named("bitwise_count")
add = _NUMPY.ufunc_named("add")
multiply = _NUMPY.ufunc_named("multiply")
minimum = _NUMPY.ufunc_named("minimum")
maximum = _NUMPY.ufunc_named("maximum")
fmin = _NUMPY.ufunc_named("fmin")
fmax = _NUMPY.ufunc_named("fmax")
subtract = _NUMPY.ufunc_named("subtract")
bitwise_and = _NUMPY.ufunc_named("bitwise_and")
bitwise_or = _NUMPY.ufunc_named("bitwise_or")
bitwise_xor = _NUMPY.ufunc_named("bitwise_xor")
gcd = _NUMPY.ufunc_named("gcd")
lcm = _NUMPY.ufunc_named("lcm")
power = _NUMPY.ufunc_named("power")
pow = _NUMPY.ufunc_named("pow")
floor_divide = _NUMPY.ufunc_named("floor_divide")
remainder = _NUMPY.ufunc_named("remainder")
mod = _NUMPY.ufunc_named("mod")
fmod = _NUMPY.ufunc_named("fmod")
left_shift = _NUMPY.ufunc_named("left_shift")
right_shift = _NUMPY.ufunc_named("right_shift")
bitwise_left_shift = _NUMPY.ufunc_named("bitwise_left_shift")
bitwise_right_shift = _NUMPY.ufunc_named("bitwise_right_shift")
divide = _NUMPY.ufunc_named("divide")
true_divide = _NUMPY.ufunc_named("true_divide")
float_power = _NUMPY.ufunc_named("float_power")
arctan2 = _NUMPY.ufunc_named("arctan2")
atan2 = _NUMPY.ufunc_named("atan2")
hypot = _NUMPY.ufunc_named("hypot")
logaddexp = _NUMPY.ufunc_named("logaddexp")
logaddexp2 = _NUMPY.ufunc_named("logaddexp2")
copysign = _NUMPY.ufunc_named("copysign")
nextafter = _NUMPY.ufunc_named("nextafter")
heaviside = _NUMPY.ufunc_named("heaviside")
equal = _NUMPY.ufunc_named("equal")
not_equal = _NUMPY.ufunc_named("not_equal")
less = _NUMPY.ufunc_named("less")
less_equal = _NUMPY.ufunc_named("less_equal")
greater = _NUMPY.ufunc_named("greater")
greater_equal = _NUMPY.ufunc_named("greater_equal")
logical_and = _NUMPY.ufunc_named("logical_and")
logical_or = _NUMPY.ufunc_named("logical_or")
logical_xor = _NUMPY.ufunc_named("logical_xor")
divmod = _NUMPY.divmod
modf = _NUMPY.modf
frexp = _NUMPY.frexp
ldexp = _NUMPY.ldexp
clip = _NUMPY.clip
round = around = _NUMPY.round
nan_to_num = _NUMPY.nan_to_num
angle = _NUMPY.angle
sinc = _NUMPY.sinc
i0 = _NUMPY.i0
isclose = _NUMPY.isclose
where = _NUMPY.where
select = _NUMPY.select
choose = _NUMPY.choose
piecewise = _NUMPY.piecewise
iscomplexobj = _NUMPY.iscomplexobj
isrealobj = _NUMPY.isrealobj

# Reductions
sum = nansum = _NUMPY.sum
prod = nanprod = _NUMPY.prod
argmax = nanargmax = _NUMPY.argmax
argmin = nanargmin = _NUMPY.argmin
mean = nanmean = _NUMPY.mean
var = nanvar = _NUMPY.var
std = nanstd = _NUMPY.std
median = nanmedian = _NUMPY.median
quantile = nanquantile = _NUMPY.quantile
percentile = nanpercentile = _NUMPY.percentile
cumsum = nancumsum = _NUMPY.cumsum
cumprod = nancumprod = _NUMPY.cumprod
max = amax = nanmax = _NUMPY.max
min = amin = nanmin = _NUMPY.min
ptp = _NUMPY.ptp
all = _NUMPY.all
any = _NUMPY.any
count_nonzero = _NUMPY.count_nonzero
average = _NUMPY.average
cumulative_sum = _NUMPY.cumulative_sum
cumulative_prod = _NUMPY.cumulative_prod

# Shapes
shape = _NUMPY.shape
ndim = _NUMPY.ndim
size = _NUMPY.size
reshape = _NUMPY.reshape
ravel = _NUMPY.ravel
resize = _NUMPY.resize
squeeze = _NUMPY.squeeze
expand_dims = _NUMPY.expand_dims
transpose = permute_dims = _NUMPY.transpose
matrix_transpose = _NUMPY.matrix_transpose
swapaxes = _NUMPY.swapaxes
moveaxis = _NUMPY.moveaxis
rollaxis = _NUMPY.rollaxis
atleast_1d = _NUMPY.atleast_1d
atleast_2d = _NUMPY.atleast_2d
atleast_3d = _NUMPY.atleast_3d
broadcast_to = _NUMPY.broadcast_to
broadcast_arrays = _NUMPY.broadcast_arrays
broadcast_shapes = _NUMPY.broadcast_shapes
flip = _NUMPY.flip
flipud = _NUMPY.flipud
fliplr = _NUMPY.fliplr
roll = _NUMPY.roll
rot90 = _NUMPY.rot90
tile = _NUMPY.tile
repeat = _NUMPY.repeat
pad = _NUMPY.pad
tril = _NUMPY.tril
triu = _NUMPY.triu
diagonal = _NUMPY.diagonal
diag = _NUMPY.diag
diagflat = _NUMPY.diagflat

# Joining and splitting
concatenate = concat = _NUMPY.concatenate
stack = _NUMPY.stack
vstack = row_stack = _NUMPY.vstack
hstack = _NUMPY.hstack
dstack = _NUMPY.dstack
column_stack = _NUMPY.column_stack
block = _NUMPY.block
append = _NUMPY.append
insert = _NUMPY.insert
delete = _NUMPY.delete
split = _NUMPY.split
array_split = _NUMPY.array_split
hsplit = _NUMPY.hsplit
vsplit = _NUMPY.vsplit
dsplit = _NUMPY.dsplit
unstack = _NUMPY.unstack

# Products
matmul = _NUMPY.matmul
dot = _NUMPY.dot
inner = _NUMPY.inner
vdot = _NUMPY.vdot
outer = _NUMPY.outer
kron = _NUMPY.kron
tensordot = _NUMPY.tensordot
vecdot = _NUMPY.vecdot
matvec = _NUMPY.matvec
vecmat = _NUMPY.vecmat
cross = _NUMPY.cross
einsum = _NUMPY.einsum
trace = _NUMPY.trace
convolve = _NUMPY.convolve
correlate = _NUMPY.correlate

# Sorting, picking and counting
sort = _NUMPY.sort
argsort = _NUMPY.argsort
partition = _NUMPY.partition
argpartition = _NUMPY.argpartition
sort_complex = _NUMPY.sort_complex
lexsort = _NUMPY.lexsort
searchsorted = _NUMPY.searchsorted
digitize = _NUMPY.digitize
nonzero = _NUMPY.nonzero
flatnonzero = _NUMPY.flatnonzero
argwhere = _NUMPY.argwhere
take = _NUMPY.take
take_along_axis = _NUMPY.take_along_axis
compress = _NUMPY.compress
extract = _NUMPY.extract
trim_zeros = _NUMPY.trim_zeros
unique = _NUMPY.unique
unique_values = _NUMPY.unique_values
unique_all = _NUMPY.unique_all
unique_counts = _NUMPY.unique_counts
unique_inverse = _NUMPY.unique_inverse
union1d = setxor1d = _NUMPY.union1d
intersect1d = _NUMPY.intersect1d
setdiff1d = _NUMPY.setdiff1d
isin = _NUMPY.isin
unravel_index = _NUMPY.unravel_index
ravel_multi_index = _NUMPY.ravel_multi_index
bincount = _NUMPY.bincount
histogram_bin_edges = _NUMPY.histogram_bin_edges
histogram = _NUMPY.histogram
histogramdd = _NUMPY.histogramdd
histogram2d = _NUMPY.histogram2d
packbits = _NUMPY.packbits
unpackbits = _NUMPY.unpackbits

# Numerics
diff = _NUMPY.diff
ediff1d = _NUMPY.ediff1d
gradient = _NUMPY.gradient
trapezoid = trapz = _NUMPY.trapezoid
unwrap = _NUMPY.unwrap
interp = _NUMPY.interp
cov = _NUMPY.cov
corrcoef = _NUMPY.corrcoef
polyfit = _NUMPY.polyfit
polyval = _NUMPY.polyval
polyadd = polysub = _NUMPY.polyadd
poly = _NUMPY.poly
polymul = _NUMPY.polymul
polyder = _NUMPY.polyder
polyint = _NUMPY.polyint
apply_along_axis = _NUMPY.apply_along_axis
apply_over_axes = _NUMPY.apply_over_axes
