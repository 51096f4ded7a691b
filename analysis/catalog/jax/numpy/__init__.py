from numpy import (
    array_repr, array_str, can_cast, complexfloating, dtype, e, euler_gamma, finfo, floating, generic, iinfo, index_exp, inexact, inf,
    integer, nan, newaxis, number, pi, printoptions, s_, save, savez, set_printoptions, signedinteger, unsignedinteger,
)
from numpy._utilities import Subscripted as _Subscripted

from .._array import Array as ndarray
from .._core import JAX as _JAX
from .._dtypes import (
    bfloat16, bool_, complex64, complex128, float16, float32, float64, int8, int16, int32, int64, isscalar, issubdtype,
    promote_types, result_type, uint8, uint16, uint32, uint64,
)
from . import fft, linalg
from ._vectorize import vectorize

bool = bool_
int_ = int64
uint = uint64
single = float32
float_ = double = float64
csingle = complex64
complex_ = cdouble = complex128

r_ = _Subscripted(lambda key: _JAX.join_key(key, False))
c_ = _Subscripted(lambda key: _JAX.join_key(key, True))
mgrid = _Subscripted(lambda key: _JAX.grid(key, False))
ogrid = _Subscripted(lambda key: _JAX.grid(key, True))

# Creation
array = _JAX.array
asarray = _JAX.asarray
from_dlpack = _JAX.asarray
astype = _JAX.astype
copy = _JAX.copy
zeros = ones = empty = _JAX.zeros
full = _JAX.full
zeros_like = ones_like = _JAX.zeros_like
empty_like = _JAX.empty_like
full_like = _JAX.full_like
eye = _JAX.eye
identity = _JAX.identity
tri = _JAX.tri
arange = _JAX.arange
linspace = _JAX.linspace
logspace = _JAX.logspace
geomspace = _JAX.geomspace
meshgrid = _JAX.meshgrid
ix_ = _JAX.ix_
indices = _JAX.indices
fromfunction = _JAX.fromfunction
diag_indices = _JAX.diag_indices
diag_indices_from = _JAX.diag_indices_from
tril_indices = _JAX.tril_indices
triu_indices = _JAX.triu_indices
tril_indices_from = _JAX.tril_indices_from
triu_indices_from = _JAX.triu_indices_from
mask_indices = _JAX.mask_indices
vander = _JAX.vander
bartlett = blackman = hamming = hanning = _JAX.window
kaiser = _JAX.kaiser

# Single elements
sin = _JAX.ufunc_named("sin")
cos = _JAX.ufunc_named("cos")
tan = _JAX.ufunc_named("tan")
arcsin = _JAX.ufunc_named("arcsin")
arccos = _JAX.ufunc_named("arccos")
arctan = _JAX.ufunc_named("arctan")
asin = _JAX.ufunc_named("asin")
acos = _JAX.ufunc_named("acos")
atan = _JAX.ufunc_named("atan")
sinh = _JAX.ufunc_named("sinh")
cosh = _JAX.ufunc_named("cosh")
tanh = _JAX.ufunc_named("tanh")
arcsinh = _JAX.ufunc_named("arcsinh")
arccosh = _JAX.ufunc_named("arccosh")
arctanh = _JAX.ufunc_named("arctanh")
asinh = _JAX.ufunc_named("asinh")
acosh = _JAX.ufunc_named("acosh")
atanh = _JAX.ufunc_named("atanh")
exp = _JAX.ufunc_named("exp")
exp2 = _JAX.ufunc_named("exp2")
expm1 = _JAX.ufunc_named("expm1")
log = _JAX.ufunc_named("log")
log2 = _JAX.ufunc_named("log2")
log10 = _JAX.ufunc_named("log10")
log1p = _JAX.ufunc_named("log1p")
sqrt = _JAX.ufunc_named("sqrt")
rint = _JAX.ufunc_named("rint")
spacing = _JAX.ufunc_named("spacing")
deg2rad = radians = rad2deg = degrees = _JAX.deg2rad
cbrt = _JAX.ufunc_named("cbrt")
fabs = _JAX.ufunc_named("fabs")
ceil = _JAX.ufunc_named("ceil")
floor = _JAX.ufunc_named("floor")
trunc = _JAX.ufunc_named("trunc")
fix = _JAX.ufunc_named("fix")
sign = _JAX.ufunc_named("sign")
positive = _JAX.ufunc_named("positive")
negative = _JAX.ufunc_named("negative")
invert = _JAX.ufunc_named("invert")
bitwise_not = _JAX.ufunc_named("bitwise_not")
bitwise_invert = _JAX.ufunc_named("bitwise_invert")
reciprocal = _JAX.reciprocal
conjugate = conj = _JAX.conjugate
square = _JAX.ufunc_named("square")
abs = _JAX.ufunc_named("abs")
absolute = _JAX.ufunc_named("absolute")
isnan = _JAX.ufunc_named("isnan")
isfinite = _JAX.ufunc_named("isfinite")
isinf = _JAX.ufunc_named("isinf")
logical_not = _JAX.ufunc_named("logical_not")
signbit = _JAX.ufunc_named("signbit")
isneginf = _JAX.ufunc_named("isneginf")
isposinf = _JAX.ufunc_named("isposinf")
isreal = _JAX.ufunc_named("isreal")
iscomplex = _JAX.ufunc_named("iscomplex")
bitwise_count = _JAX.ufunc_named("bitwise_count")
add = _JAX.ufunc_named("add")
multiply = _JAX.ufunc_named("multiply")
minimum = _JAX.ufunc_named("minimum")
maximum = _JAX.ufunc_named("maximum")
fmin = _JAX.ufunc_named("fmin")
fmax = _JAX.ufunc_named("fmax")
subtract = _JAX.ufunc_named("subtract")
bitwise_and = _JAX.ufunc_named("bitwise_and")
bitwise_or = _JAX.ufunc_named("bitwise_or")
bitwise_xor = _JAX.ufunc_named("bitwise_xor")
gcd = _JAX.ufunc_named("gcd")
lcm = _JAX.ufunc_named("lcm")
power = _JAX.ufunc_named("power")
pow = _JAX.ufunc_named("pow")
floor_divide = _JAX.ufunc_named("floor_divide")
remainder = _JAX.ufunc_named("remainder")
mod = _JAX.ufunc_named("mod")
fmod = _JAX.ufunc_named("fmod")
left_shift = _JAX.ufunc_named("left_shift")
right_shift = _JAX.ufunc_named("right_shift")
bitwise_left_shift = _JAX.ufunc_named("bitwise_left_shift")
bitwise_right_shift = _JAX.ufunc_named("bitwise_right_shift")
divide = _JAX.ufunc_named("divide")
true_divide = _JAX.ufunc_named("true_divide")
float_power = _JAX.ufunc_named("float_power")
arctan2 = atan2 = _JAX.arctan2
hypot = _JAX.ufunc_named("hypot")
logaddexp = _JAX.accepting_complex("logaddexp")
logaddexp2 = _JAX.accepting_complex("logaddexp2")
copysign = _JAX.ufunc_named("copysign")
nextafter = _JAX.ufunc_named("nextafter")
heaviside = _JAX.ufunc_named("heaviside")
equal = _JAX.ufunc_named("equal")
not_equal = _JAX.ufunc_named("not_equal")
less = _JAX.ufunc_named("less")
less_equal = _JAX.ufunc_named("less_equal")
greater = _JAX.ufunc_named("greater")
greater_equal = _JAX.ufunc_named("greater_equal")
logical_and = _JAX.ufunc_named("logical_and")
logical_or = _JAX.ufunc_named("logical_or")
logical_xor = _JAX.ufunc_named("logical_xor")
divmod = _JAX.divmod
modf = _JAX.modf
frexp = _JAX.frexp
ldexp = _JAX.ldexp
clip = _JAX.clip
round = around = _JAX.round
nan_to_num = _JAX.nan_to_num
angle = _JAX.angle
sinc = _JAX.sinc
i0 = _JAX.i0
real = _JAX.real
imag = _JAX.imag
allclose = _JAX.allclose
array_equal = array_equiv = _JAX.array_equal
isclose = _JAX.isclose
where = _JAX.where
select = _JAX.select
choose = _JAX.choose
piecewise = _JAX.piecewise
iscomplexobj = _JAX.iscomplexobj
isrealobj = _JAX.isrealobj

# Reductions
sum = nansum = _JAX.sum
prod = nanprod = _JAX.prod
argmax = nanargmax = _JAX.argmax
argmin = nanargmin = _JAX.argmin
mean = _JAX.mean
nanmean = _JAX.nanmean
var = _JAX.var
nanvar = nanstd = _JAX.nanvar
std = _JAX.std
median = nanmedian = _JAX.median
quantile = nanquantile = _JAX.quantile
percentile = nanpercentile = _JAX.percentile
cumsum = nancumsum = _JAX.cumsum
cumprod = nancumprod = _JAX.cumprod
max = amax = nanmax = _JAX.max
min = amin = nanmin = _JAX.min
ptp = _JAX.ptp
all = _JAX.all
any = _JAX.any
count_nonzero = _JAX.count_nonzero
average = _JAX.average
cumulative_sum = _JAX.cumulative_sum
cumulative_prod = _JAX.cumulative_prod

# Shapes
shape = _JAX.shape
ndim = _JAX.ndim
size = _JAX.size
reshape = _JAX.reshape
ravel = _JAX.ravel
resize = _JAX.resize
squeeze = _JAX.squeeze
expand_dims = _JAX.expand_dims
transpose = permute_dims = _JAX.transpose
matrix_transpose = _JAX.matrix_transpose
swapaxes = _JAX.swapaxes
moveaxis = _JAX.moveaxis
rollaxis = _JAX.rollaxis
atleast_1d = _JAX.atleast_1d
atleast_2d = _JAX.atleast_2d
atleast_3d = _JAX.atleast_3d
broadcast_to = _JAX.broadcast_to
broadcast_arrays = _JAX.broadcast_arrays
broadcast_shapes = _JAX.broadcast_shapes
flip = _JAX.flip
flipud = _JAX.flipud
fliplr = _JAX.fliplr
roll = _JAX.roll
rot90 = _JAX.rot90
tile = _JAX.tile
repeat = _JAX.repeat
pad = _JAX.pad
tril = _JAX.tril
triu = _JAX.triu
diagonal = _JAX.diagonal
diag = _JAX.diag
diagflat = _JAX.diagflat

# Joining and splitting
concatenate = concat = _JAX.concatenate
stack = _JAX.stack
vstack = _JAX.vstack
hstack = _JAX.hstack
dstack = _JAX.dstack
column_stack = _JAX.column_stack
block = _JAX.block
append = _JAX.append
insert = _JAX.insert
delete = _JAX.delete
split = _JAX.split
array_split = _JAX.array_split
hsplit = _JAX.hsplit
vsplit = _JAX.vsplit
dsplit = _JAX.dsplit
unstack = _JAX.unstack

# Products
matmul = _JAX.matmul
dot = _JAX.dot
inner = _JAX.inner
vdot = _JAX.vdot
outer = _JAX.outer
kron = _JAX.kron
tensordot = _JAX.tensordot
vecdot = _JAX.vecdot
matvec = _JAX.matvec
vecmat = _JAX.vecmat
cross = _JAX.cross
einsum = _JAX.einsum
trace = _JAX.trace
convolve = _JAX.convolve
correlate = _JAX.correlate

# Sorting, picking and counting
sort = _JAX.sort
argsort = _JAX.argsort
partition = _JAX.partition
argpartition = _JAX.argpartition
sort_complex = _JAX.sort_complex
lexsort = _JAX.lexsort
searchsorted = _JAX.searchsorted
digitize = _JAX.digitize
nonzero = _JAX.nonzero
flatnonzero = _JAX.flatnonzero
argwhere = _JAX.argwhere
take = _JAX.take
take_along_axis = _JAX.take_along_axis
compress = _JAX.compress
extract = _JAX.extract
trim_zeros = _JAX.trim_zeros
unique = _JAX.unique
unique_values = _JAX.unique_values
unique_all = _JAX.unique_all
unique_counts = _JAX.unique_counts
unique_inverse = _JAX.unique_inverse
union1d = setxor1d = _JAX.union1d
intersect1d = _JAX.intersect1d
setdiff1d = _JAX.setdiff1d
isin = _JAX.isin
unravel_index = _JAX.unravel_index
ravel_multi_index = _JAX.ravel_multi_index
bincount = _JAX.bincount
histogram_bin_edges = _JAX.histogram_bin_edges
histogram = _JAX.histogram
histogramdd = _JAX.histogramdd
histogram2d = _JAX.histogram2d
put = place = put_along_axis = fill_diagonal = _JAX.updated
packbits = _JAX.packbits
unpackbits = _JAX.unpackbits

# Numerics
diff = _JAX.diff
ediff1d = _JAX.ediff1d
gradient = _JAX.gradient
trapezoid = _JAX.trapezoid
unwrap = _JAX.unwrap
interp = _JAX.interp
cov = _JAX.cov
corrcoef = _JAX.corrcoef
polyfit = _JAX.polyfit
polyval = _JAX.polyval
polyadd = polysub = _JAX.polyadd
poly = _JAX.poly
polydiv = _JAX.polydiv
roots = _JAX.roots
polymul = _JAX.polymul
polyder = _JAX.polyder
polyint = _JAX.polyint
apply_along_axis = _JAX.apply_along_axis
apply_over_axes = _JAX.apply_over_axes
