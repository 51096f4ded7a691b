"""The Tensor class. Most methods are the functions of the same name."""

import tensorls as tl
from tensorls.mistaken import kept_nothing
from tensorls.storage import shared_items

from . import (
    _conversion,
    _creation,
    _dtypes,
    _elementwise,
    _indexing,
    _joining,
    _members,
    _operators,
    _products,
    _reductions,
    _types,
    _views,
)
from ._core import INEXACT, INTEGRAL, ORDERED, REAL_NUMBER, TORCH, in_place, is_recorded, tensor
from ._operators import arithmetic, augmented, filling, operator, overwriting, reflected, reshaping


def _is_on(kind):
    return property(lambda self: bool(self.device.type == kind))


def _itself(self, *arguments, **options):
    return self


class Tensor:
    __module__ = "torch"
    __layout__ = "tensor"
    __complete__ = True
    __array_priority__ = 1000
    _is_leaf = False  # Known to have been made by the user, not computed.
    _bounds = None  # Of random ints, for as long as the note is "drawn".
    _is_computed = False  # Known to have been computed from a leaf.
    _saves_tensors = False  # Known to be a loss whose backward pass frees what it needs.
    _is_spent = False  # Known to have been through such a pass.

    @tl.forwards
    def __new__(cls, *arguments, size=None, device=None):
        made = _creation._legacy(arguments if size is None else tuple(size), TORCH.default_float, device)
        return made if cls is Tensor else tl.like(made, cls=cls)

    @tl.forwards
    def __init__(self, *arguments, **options):
        pass

    @staticmethod
    def _make_subclass(cls, data, require_grad=False, **options):
        return tl.like(tensor(data), cls=cls, requires_grad=require_grad)

    def __missing_member__(self, name):
        return _members.missing_member(self, name)

    @property
    def shape(self):
        return _types.Size(tl.shape(self))

    @property
    def ndim(self):
        return tl.rank(self)

    @property
    def dtype(self):
        return _dtypes._named(tl.dtype(self))

    @property
    def device(self):
        return _types.device(self)

    @property
    def layout(self):
        return _types.strided if tl.certainly(tl.field(self, "contiguous")) else tl.unknown()

    @property
    def itemsize(self):
        return self.dtype.itemsize

    @property
    def nbytes(self):
        return tl.numel(self) * self.itemsize

    @property
    def T(self):
        return tl.permute(TORCH, self)

    @property
    def H(self):
        return _views.t(self)

    mT = mH = property(_views.adjoint)
    is_cpu, is_cuda, is_meta = _is_on("cpu"), _is_on("cuda"), _is_on("meta")
    is_mps, is_xpu, is_xla = _is_on("mps"), _is_on("xpu"), _is_on("xla")
    is_sparse = is_nested = is_quantized = property(lambda self: tl.assumed(False))

    @property
    def is_leaf(self):
        return self._is_leaf or not tl.field(self, "requires_grad") or tl.some_bool()

    @property
    def grad_fn(self):
        return None if self._is_leaf or tl.field(self, "requires_grad") is False else tl.unknown()

    @property
    def requires_grad(self):
        return bool(tl.field(self, "requires_grad"))

    @requires_grad.setter
    def requires_grad(self, value):
        if self._is_computed and is_recorded(self):
            tl.fail("autograd-misuse", "{} is no leaf, so its requires_grad cannot be set; use .detach()", self)
        _operators.requires_grad_(self, value)

    @property
    def data(self):
        return _conversion.detach(self)

    @data.setter
    def data(self, value):
        tl.update(self, tensor(value), requires_grad=tl.field(self, "requires_grad"))

    @property
    def grad(self):
        if tl.certainly(self._is_computed and not self._is_leaf):
            kept_nothing("a tensor that was computed from another", "keeps no grad")
            return None
        return tl.either(tl.like(self, cls=Tensor, requires_grad=False, contiguous=None, note=None), None)

    @grad.setter
    def grad(self, value):
        self._is_computed = False

    real = property(_elementwise.real, _operators.copy_)
    imag = property(_elementwise.imag, _operators.copy_)

    @tl.aliases(axis="dim")
    def size(self, dim=None):
        if dim is None:
            return _types.Size(tl.shape(self))
        return tl.size(self, dim) if TORCH.capture is None else TORCH.capture.size(tl.size(self, dim))

    def dim(self):
        return tl.rank(self)

    ndimension = dim
    nelement = _types.numel

    def element_size(self):
        return self.itemsize

    def stride(self, dim=None):
        strides = tl.field(self, "strides")
        return strides if dim is None else tl.size(strides, dim)

    def is_contiguous(self, memory_format=None):
        plain = memory_format is None or memory_format is _types.contiguous_format
        return bool(tl.field(self, "contiguous")) if plain else tl.some_bool()

    def data_ptr(self):
        if TORCH.capture is not None:
            TORCH.capture.exposes(self)
        return tl.some_size()

    def storage_offset(self):
        return tl.some_size()

    def get_device(self):
        return tl.some_int()

    def is_pinned(self, device=None):
        return tl.some_bool()

    is_shared = is_pinned

    def retain_grad(self):
        self._is_computed = False  # It now has a gradient, and optimisers accept it.

    def where(self, condition, other):
        return _elementwise.where(condition, self, other)

    def polygamma(self, n):
        return _elementwise.polygamma(n, self)

    def as_subclass(self, cls):
        return tl.like(self, cls=cls)

    def detach_(self):
        self._is_computed = False
        return tl.update(self, requires_grad=False)

    def to_sparse(self, *arguments, **options):
        return tl.like(self, cls=Tensor, contiguous=None)

    to_dense = to_sparse_coo = to_sparse_csr = to_sparse_csc = coalesce = to_sparse
    pin_memory = share_memory_ = _itself
    backward = _operators.backward
    requires_grad_ = _operators.requires_grad_
    copy_ = _operators.copy_
    resize_ = _operators.resize_
    resize_as_ = _operators.resize_as_
    set_ = _operators.set_
    fill_ = overwriting(_indexing.fill)
    zero_ = fill_diagonal_ = random_ = bernoulli_ = geometric_ = polygamma_ = filling()
    normal_ = uniform_ = cauchy_ = exponential_ = log_normal_ = filling(INEXACT)
    squeeze_ = reshaping(_views.squeeze)
    unsqueeze_ = reshaping(_views.unsqueeze)
    transpose_ = swapaxes_ = swapdims_ = reshaping(_views.transpose)
    t_ = reshaping(_views.t)
    as_strided_ = reshaping(_views.as_strided)

    new = _creation._new
    new_zeros = new_ones = new_empty = _creation._new_zeros
    new_full = _creation._new_full
    new_empty_strided = _creation._new_empty_strided
    new_tensor = _creation._new_tensor

    to = _conversion._to
    type = _conversion._type
    type_as = _conversion._type_as
    contiguous = _conversion._contiguous
    item = _conversion._item
    tolist = _conversion._tolist
    numpy = _conversion._numpy
    cpu = _conversion._mover("cpu")
    cuda = _conversion._mover("cuda")
    xpu = _conversion._mover("xpu")

    view = _views._view
    view_as = _views._view_as
    reshape_as = _views._reshape_as
    expand = _views._expand
    expand_as = _views._expand_as
    repeat = _views._repeat
    unfold = _views._unfold
    sum_to_size = _views._sum_to_size

    is_complex = _types.is_complex
    is_floating_point = _types.is_floating_point
    numel = _types.numel

    bernoulli = _creation.bernoulli
    multinomial = _creation.multinomial

    clone = _conversion.clone
    detach = _conversion.detach

    abs = _elementwise.abs
    absolute = _elementwise.absolute
    acos = _elementwise.acos
    acosh = _elementwise.acosh
    add = _elementwise.add
    addcdiv = _elementwise.addcdiv
    addcmul = _elementwise.addcmul
    allclose = _elementwise.allclose
    angle = _elementwise.angle
    arccos = _elementwise.arccos
    arccosh = _elementwise.arccosh
    arcsin = _elementwise.arcsin
    arcsinh = _elementwise.arcsinh
    arctan = _elementwise.arctan
    arctan2 = _elementwise.arctan2
    arctanh = _elementwise.arctanh
    asin = _elementwise.asin
    asinh = _elementwise.asinh
    atan = _elementwise.atan
    atan2 = _elementwise.atan2
    atanh = _elementwise.atanh
    bitwise_and = _elementwise.bitwise_and
    bitwise_left_shift = _elementwise.bitwise_left_shift
    bitwise_not = _elementwise.bitwise_not
    bitwise_or = _elementwise.bitwise_or
    bitwise_right_shift = _elementwise.bitwise_right_shift
    bitwise_xor = _elementwise.bitwise_xor
    ceil = _elementwise.ceil
    clamp = _elementwise.clamp
    clamp_max = _elementwise.clamp_max
    clamp_min = _elementwise.clamp_min
    clip = _elementwise.clip
    conj = _elementwise.conj
    conj_physical = _elementwise.conj_physical
    copysign = _elementwise.copysign
    cos = _elementwise.cos
    cosh = _elementwise.cosh
    deg2rad = _elementwise.deg2rad
    digamma = _elementwise.digamma
    div = _elementwise.div
    divide = _elementwise.divide
    eq = _elementwise.eq
    equal = _elementwise.equal
    erf = _elementwise.erf
    erfc = _elementwise.erfc
    erfinv = _elementwise.erfinv
    exp = _elementwise.exp
    exp2 = _elementwise.exp2
    expm1 = _elementwise.expm1
    fix = _elementwise.fix
    float_power = _elementwise.float_power
    floor = _elementwise.floor
    floor_divide = _elementwise.floor_divide
    fmax = _elementwise.fmax
    fmin = _elementwise.fmin
    fmod = _elementwise.fmod
    frac = _elementwise.frac
    frexp = _elementwise.frexp
    gcd = _elementwise.gcd
    ge = _elementwise.ge
    greater = _elementwise.greater
    greater_equal = _elementwise.greater_equal
    gt = _elementwise.gt
    heaviside = _elementwise.heaviside
    hypot = _elementwise.hypot
    i0 = _elementwise.i0
    igamma = _elementwise.igamma
    igammac = _elementwise.igammac
    isclose = _elementwise.isclose
    isfinite = _elementwise.isfinite
    isinf = _elementwise.isinf
    isnan = _elementwise.isnan
    isneginf = _elementwise.isneginf
    isposinf = _elementwise.isposinf
    isreal = _elementwise.isreal
    lcm = _elementwise.lcm
    ldexp = _elementwise.ldexp
    le = _elementwise.le
    lerp = _elementwise.lerp
    less = _elementwise.less
    less_equal = _elementwise.less_equal
    lgamma = _elementwise.lgamma
    log = _elementwise.log
    log10 = _elementwise.log10
    log1p = _elementwise.log1p
    log2 = _elementwise.log2
    log_softmax = _elementwise.log_softmax
    logaddexp = _elementwise.logaddexp
    logaddexp2 = _elementwise.logaddexp2
    logical_and = _elementwise.logical_and
    logical_not = _elementwise.logical_not
    logical_or = _elementwise.logical_or
    logical_xor = _elementwise.logical_xor
    logit = _elementwise.logit
    lt = _elementwise.lt
    maximum = _elementwise.maximum
    minimum = _elementwise.minimum
    mul = _elementwise.mul
    multiply = _elementwise.multiply
    mvlgamma = _elementwise.mvlgamma
    nan_to_num = _elementwise.nan_to_num
    ne = _elementwise.ne
    neg = _elementwise.neg
    negative = _elementwise.negative
    nextafter = _elementwise.nextafter
    not_equal = _elementwise.not_equal
    positive = _elementwise.positive
    pow = _elementwise.pow
    rad2deg = _elementwise.rad2deg
    reciprocal = _elementwise.reciprocal
    relu = _elementwise.relu
    remainder = _elementwise.remainder
    resolve_conj = _elementwise.resolve_conj
    resolve_neg = _elementwise.resolve_neg
    round = _elementwise.round
    rsqrt = _elementwise.rsqrt
    sgn = _elementwise.sgn
    sigmoid = _elementwise.sigmoid
    sign = _elementwise.sign
    signbit = _elementwise.signbit
    sin = _elementwise.sin
    sinc = _elementwise.sinc
    sinh = _elementwise.sinh
    softmax = _elementwise.softmax
    sqrt = _elementwise.sqrt
    square = _elementwise.square
    sub = _elementwise.sub
    subtract = _elementwise.subtract
    tan = _elementwise.tan
    tanh = _elementwise.tanh
    true_divide = _elementwise.true_divide
    trunc = _elementwise.trunc
    xlogy = _elementwise.xlogy

    adjoint = _views.adjoint
    as_strided = _views.as_strided
    broadcast_to = _views.broadcast_to
    diag = _views.diag
    diag_embed = _views.diag_embed
    diagonal = _views.diagonal
    flatten = _views.flatten
    flip = _views._flip
    fliplr = _views.fliplr
    flipud = _views.flipud
    moveaxis = _views.moveaxis
    movedim = _views.movedim
    narrow = _views.narrow
    narrow_copy = _views.narrow_copy
    permute = _views._permute
    ravel = _views.ravel
    repeat_interleave = _views.repeat_interleave
    reshape = _views._reshape
    roll = _views.roll
    rot90 = _views.rot90
    select = _views.select
    squeeze = _views.squeeze
    swapaxes = _views.swapaxes
    swapdims = _views.swapdims
    t = _views.t
    tile = _views.tile
    transpose = _views.transpose
    tril = _views.tril
    triu = _views.triu
    unflatten = _views.unflatten
    unsqueeze = _views.unsqueeze

    chunk = _joining.chunk
    dsplit = _joining.dsplit
    hsplit = _joining.hsplit
    split = _joining.split
    split_with_sizes = _joining.split_with_sizes
    tensor_split = _joining.tensor_split
    unbind = _joining.unbind
    unsafe_chunk = _joining.unsafe_chunk
    unsafe_split = _joining.unsafe_split
    unsafe_split_with_sizes = _joining.unsafe_split_with_sizes
    vsplit = _joining.vsplit

    all = _reductions.all
    amax = _reductions.amax
    amin = _reductions.amin
    aminmax = _reductions.aminmax
    any = _reductions.any
    argmax = _reductions.argmax
    argmin = _reductions.argmin
    argsort = _reductions.argsort
    count_nonzero = _reductions.count_nonzero
    cummax = _reductions.cummax
    cummin = _reductions.cummin
    cumprod = _reductions.cumprod
    cumsum = _reductions.cumsum
    dist = _reductions.dist
    kthvalue = _reductions.kthvalue
    logcumsumexp = _reductions.logcumsumexp
    logsumexp = _reductions.logsumexp
    max = _reductions.max
    mean = _reductions.mean
    median = _reductions.median
    min = _reductions.min
    mode = _reductions.mode
    msort = _reductions.msort
    nanmean = _reductions.nanmean
    nanmedian = _reductions.nanmedian
    nanquantile = _reductions.nanquantile
    nansum = _reductions.nansum
    norm = _reductions.norm
    prod = _reductions.prod
    quantile = _reductions.quantile
    sort = _reductions.sort
    std = _reductions.std
    sum = _reductions.sum
    topk = _reductions.topk
    unique = _reductions.unique
    unique_consecutive = _reductions.unique_consecutive
    var = _reductions.var

    addbmm = _products.addbmm
    addmm = _products.addmm
    addmv = _products.addmv
    addr = _products.addr
    baddbmm = _products.baddbmm
    bmm = _products.bmm
    dot = _products.dot
    ger = _products.ger
    inner = _products.inner
    matmul = _products.matmul
    mm = _products.mm
    mv = _products.mv
    outer = _products.outer
    vdot = _products.vdot

    argwhere = _indexing.argwhere
    as_strided_scatter = _indexing.as_strided_scatter
    diagonal_scatter = _indexing.diagonal_scatter
    gather = _indexing.gather
    index_add = _indexing.index_add
    index_copy = _indexing.index_copy
    index_fill = _indexing.index_fill
    index_put = _indexing.index_put
    index_reduce = _indexing.index_reduce
    index_select = _indexing.index_select
    masked_fill = _indexing.masked_fill
    masked_scatter = _indexing.masked_scatter
    masked_select = _indexing.masked_select
    nonzero = _indexing.nonzero
    nonzero_static = _indexing.nonzero_static
    put = _indexing.put
    scatter = _indexing.scatter
    scatter_add = _indexing.scatter_add
    scatter_reduce = _indexing.scatter_reduce
    select_scatter = _indexing.select_scatter
    slice_scatter = _indexing.slice_scatter
    take = _indexing.take
    take_along_dim = _indexing.take_along_dim

    abs_ = in_place(abs)
    absolute_ = in_place(absolute)
    acos_ = in_place(acos)
    acosh_ = in_place(acosh)
    add_ = in_place(add)
    addbmm_ = in_place(addbmm)
    addcdiv_ = in_place(addcdiv)
    addcmul_ = in_place(addcmul)
    addmm_ = in_place(addmm)
    addmv_ = in_place(addmv)
    addr_ = in_place(addr)
    arccos_ = in_place(arccos)
    arccosh_ = in_place(arccosh)
    arcsin_ = in_place(arcsin)
    arcsinh_ = in_place(arcsinh)
    arctan_ = in_place(arctan)
    arctan2_ = in_place(arctan2)
    arctanh_ = in_place(arctanh)
    asin_ = in_place(asin)
    asinh_ = in_place(asinh)
    atan_ = in_place(atan)
    atan2_ = in_place(atan2)
    atanh_ = in_place(atanh)
    baddbmm_ = in_place(baddbmm)
    bitwise_and_ = in_place(bitwise_and)
    bitwise_left_shift_ = in_place(bitwise_left_shift)
    bitwise_not_ = in_place(bitwise_not)
    bitwise_or_ = in_place(bitwise_or)
    bitwise_right_shift_ = in_place(bitwise_right_shift)
    bitwise_xor_ = in_place(bitwise_xor)
    ceil_ = in_place(ceil)
    clamp_ = in_place(clamp)
    clamp_max_ = in_place(clamp_max)
    clamp_min_ = in_place(clamp_min)
    clip_ = in_place(clip)
    conj_physical_ = in_place(conj_physical)
    copysign_ = in_place(copysign)
    cos_ = in_place(cos)
    cosh_ = in_place(cosh)
    cumprod_ = in_place(cumprod)
    cumsum_ = in_place(cumsum)
    deg2rad_ = in_place(deg2rad)
    digamma_ = in_place(digamma)
    div_ = in_place(div)
    divide_ = in_place(divide)
    eq_ = in_place(eq)
    erf_ = in_place(erf)
    erfc_ = in_place(erfc)
    erfinv_ = in_place(erfinv)
    exp_ = in_place(exp)
    exp2_ = in_place(exp2)
    expm1_ = in_place(expm1)
    fix_ = in_place(fix)
    float_power_ = in_place(float_power)
    floor_ = in_place(floor)
    floor_divide_ = in_place(floor_divide)
    fmod_ = in_place(fmod)
    frac_ = in_place(frac)
    gcd_ = in_place(gcd)
    ge_ = in_place(ge)
    greater_ = in_place(greater)
    greater_equal_ = in_place(greater_equal)
    gt_ = in_place(gt)
    heaviside_ = in_place(heaviside)
    hypot_ = in_place(hypot)
    i0_ = in_place(i0)
    igamma_ = in_place(igamma)
    igammac_ = in_place(igammac)
    index_add_ = in_place(index_add)
    index_copy_ = in_place(index_copy)
    index_fill_ = in_place(index_fill)
    index_put_ = in_place(index_put)
    index_reduce_ = in_place(index_reduce)
    lcm_ = in_place(lcm)
    ldexp_ = in_place(ldexp)
    le_ = in_place(le)
    lerp_ = in_place(lerp)
    less_ = in_place(less)
    less_equal_ = in_place(less_equal)
    lgamma_ = in_place(lgamma)
    log_ = in_place(log)
    log10_ = in_place(log10)
    log1p_ = in_place(log1p)
    log2_ = in_place(log2)
    logical_and_ = in_place(logical_and)
    logical_not_ = in_place(logical_not)
    logical_or_ = in_place(logical_or)
    logical_xor_ = in_place(logical_xor)
    logit_ = in_place(logit)
    lt_ = in_place(lt)
    masked_fill_ = in_place(masked_fill)
    masked_scatter_ = in_place(masked_scatter)
    mul_ = in_place(mul)
    multiply_ = in_place(multiply)
    mvlgamma_ = in_place(mvlgamma)
    nan_to_num_ = in_place(nan_to_num)
    ne_ = in_place(ne)
    neg_ = in_place(neg)
    negative_ = in_place(negative)
    nextafter_ = in_place(nextafter)
    not_equal_ = in_place(not_equal)
    pow_ = in_place(pow)
    put_ = in_place(put)
    rad2deg_ = in_place(rad2deg)
    reciprocal_ = in_place(reciprocal)
    relu_ = in_place(relu)
    remainder_ = in_place(remainder)
    round_ = in_place(round)
    rsqrt_ = in_place(rsqrt)
    scatter_ = in_place(scatter)
    scatter_add_ = in_place(scatter_add)
    scatter_reduce_ = in_place(scatter_reduce)
    sgn_ = in_place(sgn)
    sigmoid_ = in_place(sigmoid)
    sign_ = in_place(sign)
    sin_ = in_place(sin)
    sinc_ = in_place(sinc)
    sinh_ = in_place(sinh)
    sqrt_ = in_place(sqrt)
    square_ = in_place(square)
    sub_ = in_place(sub)
    subtract_ = in_place(subtract)
    tan_ = in_place(tan)
    tanh_ = in_place(tanh)
    tril_ = in_place(tril)
    triu_ = in_place(triu)
    true_divide_ = in_place(true_divide)
    trunc_ = in_place(trunc)
    xlogy_ = in_place(xlogy)

    __getitem__ = _indexing._getitem
    __setitem__ = _indexing._setitem
    __bool__ = _conversion._truth
    __int__ = __index__ = _conversion._as_number(int)
    __float__ = _conversion._as_number(float)
    __complex__ = _conversion._as_number(complex)

    def __check_index__(self):
        if not tl.inputs_invented():
            tl.require_dtype(self, INTEGRAL, "an index or a count")
            _conversion._only_element(self)
        if TORCH.capture is not None:
            TORCH.capture.indexed_by(self)

    def __lacks__(self, use):
        if use == "call" and not tl.caller_invented():
            tl.fail("member-misuse", "{} is a tensor, which cannot be called", self)
        if use == "round" and not tl.caller_invented() and not _members._is_installed("__round__"):
            tl.fail("invalid-argument", "Python's round() does not take {}; call .item() first", self)

    def __len__(self):
        return tl.size(tl.require_rank(self, 1, None, "a tensor with a length"), 0)

    def __iter__(self):
        tl.require_rank(self, 1, None, "a tensor to iterate over")
        if TORCH.capture is not None:
            TORCH.capture.iterated(self)
        if tl.certainly(self._bounds is not None and tl.field(self, "note") == "drawn" and tl.rank(self) == 1):
            return tl.generator(tl.map_items(lambda item: _creation._drawn_item(item, self._bounds), tl.unstack(TORCH, self)))
        return tl.generator(shared_items(tl.unstack(TORCH, self), self))

    def __reversed__(self):
        return _views.flip(self, (0,))

    def __contains__(self, element):
        if TORCH.capture is not None and TORCH.capture.follows(self):
            TORCH.capture.branches()
        return tl.some_bool()

    def __hash__(self):
        return tl.some_int()

    def __repr__(self):
        return tl.some_str()

    def __format__(self, format_spec):
        if tl.is_constant(format_spec) and format_spec and tl.certainly(tl.rank(self) > 0):
            tl.fail(
                "rank-mismatch",
                "the format '{}' needs a tensor with no axes, but this is {}",
                format_spec,
                self,
            )
        return tl.some_str()

    def __array__(self, dtype=None, copy=None):
        array = _conversion._numpy(self)
        return array if dtype is None else array.astype(dtype)

    def __array_wrap__(self, array, *context):
        return _creation.from_numpy(array.astype("uint8") if tl.dtype(array) == "bool" else array)

    __neg__ = __pos__ = _elementwise.neg
    __abs__ = _elementwise.abs
    __invert__ = _elementwise.bitwise_not
    __eq__ = __ne__ = arithmetic("bool", refuses=False)
    __lt__ = __le__ = __gt__ = __ge__ = arithmetic("bool", ORDERED)
    __add__ = __radd__ = arithmetic("same", op="+")
    __mul__ = __rmul__ = arithmetic("same", op="*", refuses=False)
    __truediv__ = __div__ = arithmetic("floating", op="/")
    __rtruediv__ = __rdiv__ = reflected(_elementwise.true_divide)
    __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = arithmetic("same", INTEGRAL)
    __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = arithmetic("same", "int")
    __floordiv__ = arithmetic("same", REAL_NUMBER, "//")
    __rfloordiv__ = reflected(_elementwise.floor_divide)
    __mod__ = arithmetic("same", REAL_NUMBER, "%")
    __rmod__ = reflected(_elementwise.remainder)
    __sub__ = operator(_elementwise._difference)
    __rsub__ = reflected(_elementwise._difference)
    __pow__ = operator(_elementwise.pow)
    __rpow__ = reflected(_elementwise.pow)
    __matmul__ = _operators.matrix_product(operator(_products.matmul))
    __rmatmul__ = reflected(_products.matmul)
    __iadd__ = augmented(__add__)
    __isub__ = augmented(__sub__)
    __imul__ = augmented(__mul__)
    __itruediv__ = augmented(__truediv__)
    __ifloordiv__ = augmented(__floordiv__)
    __imod__ = augmented(__mod__)
    __ipow__ = augmented(__pow__)
    __iand__ = __ior__ = __ixor__ = augmented(__and__)
    __ilshift__ = __irshift__ = augmented(__lshift__)

    # Last, since some of these names hide builtins.
    bool = _conversion._cast("bool")
    byte = _conversion._cast("uint8")
    char = _conversion._cast("int8")
    short = _conversion._cast("int16")
    int = _conversion._cast("int32")
    long = _conversion._cast("int64")
    half = _conversion._cast("float16")
    bfloat16 = _conversion._cast("bfloat16")
    float = _conversion._cast("float32")
    double = _conversion._cast("float64")
    chalf = _conversion._cast("complex32")
    cfloat = _conversion._cast("complex64")
    cdouble = _conversion._cast("complex128")
