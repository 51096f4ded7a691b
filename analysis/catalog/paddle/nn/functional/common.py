import tensorls as tl
from tensorls.shapes import any_shape, has_rank, is_sequence, scaled

from paddle import _math, _reductions
from paddle._core import ALIASES, INDEX, PADDLE, fresh, is_foreign, operand, resized, same

from ._images import image, is_last, parts

__aliases__ = ALIASES

_SPATIAL_OF_MODE = {"linear": 1, "bilinear": 2, "bicubic": 2, "trilinear": 3}


def linear(x, weight, bias=None, name=None):
    """The weight is [in, out]."""
    if not tl.certainly(tl.rank(weight) == 2 and (bias is None or tl.shape(bias) == tl.shape(weight)[1:])):
        product = _math.matmul(x, weight)
        if not tl.certainly(tl.dtype(operand(x)) == tl.dtype(weight)):
            product = tl.like(product, dtype=tl.unknown())
        return (
            product
            if bias is None
            else resized(product, any_shape() if has_rank(bias) and tl.rank(bias) > 1 else tl.shape(product))
        )
    if tl.certainly("complex" in (tl.dtype_kind(x), tl.dtype_kind(weight))):
        return _math.matmul(x, weight)
    return tl.linear(PADDLE, operand(x), operand(weight), None, inputs_first=True)


def bilinear(x1, x2, weight, bias=None, name=None):
    return resized(x1, tl.signature("bi,bj,oij->bo", x1, operand(x2), weight))


def embedding(
    x,
    weight,
    padding_idx=None,
    max_norm=None,
    norm_type=2.0,
    sparse=False,
    scale_grad_by_freq=False,
    name=None,
):
    tl.require_dtype(operand(x), "int", "the indices")
    return resized(weight, tl.shape(x) + (tl.require_rank(weight, 2, name="weight")[1],))


def one_hot(x, num_classes=-1, name=None):
    tl.require_dtype(operand(x), INDEX)
    return fresh(tl.shape(x) + (tl.some_size() if num_classes == -1 else tl.as_int(num_classes),), "float32")


def sequence_mask(x, maxlen=None, dtype="int64", name=None):
    known = maxlen is not None and tl.certainly(tl.as_int(maxlen) > 0)
    return fresh(
        tl.shape(operand(x)) + (tl.as_int(maxlen) if known else tl.some_size(),), PADDLE.dtype_of(dtype)
    )


def dropout(x, p=0.5, *settings, **options):
    if tl.is_constant(p) and not isinstance(p, str):
        tl.require(
            0 <= p <= 1, "invalid-argument", "the dropout probability must be between 0 and 1, not {}", p
        )
    # With a probability of 0 the input is not even looked at.
    return x if is_foreign(x) and tl.possibly(p == 0) else same(x)


alpha_dropout = feature_alpha_dropout = dropout1d = dropout2d = dropout3d = dropout


def label_smooth(label, prior_dist=None, epsilon=0.1, name=None):
    return same(label)


def cosine_similarity(x1, x2, axis=1, eps=1e-08):
    return fresh(tl.reduced(tl.broadcast(operand(x1), operand(x2)), axis), _float_dtype(x1, x2))


def _float_dtype(x, y):
    x, y = operand(x), operand(y)
    return (
        tl.dtype(x)
        if tl.certainly(tl.dtype(x) == tl.dtype(y) and tl.dtype_kind(x) == "float")
        else tl.unknown()
    )


def pairwise_distance(x, y, p=2.0, epsilon=1e-06, keepdim=False, name=None):
    return fresh(tl.shape(_reductions.amax(_math.subtract(x, y), -1, keepdim)), _float_dtype(x, y))


def pad(x, pad, mode="constant", value=0.0, data_format=None, pad_from_left_axis=True, name=None):
    """Amounts for every axis start at the first; fewer start at the last spatial axis."""
    x, amounts = operand(x), tl.as_shape(pad, None)
    if (
        not tl.is_exact(amounts)
        or not has_rank(x)
        or len(amounts) % 2
        or tl.is_tensor(pad)
        and len(amounts) != 2 * tl.rank(x) - 4
    ):
        return resized(x, any_shape())
    pairs = tuple([amounts[at : at + 2] for at in range(0, len(amounts), 2)])
    if len(pairs) == tl.rank(x):
        return resized(
            x,
            tl.padded(x, pairs if pad_from_left_axis else pairs[::-1]) if mode == "constant" else any_shape(),
        )
    if len(pairs) == tl.rank(x) - 2:
        return resized(x, tl.padded(x, pairs[::-1] + (((0, 0),) if is_last(data_format) else ())))
    return resized(
        x, tl.padded(x, pairs[::-1]) if mode == "constant" and len(pairs) < tl.rank(x) else any_shape()
    )


def zeropad2d(x, padding, data_format="NCHW", name=None):
    return pad(x, padding, data_format=data_format)


@tl.aliases(input="x")
def interpolate(
    x,
    size=None,
    scale_factor=None,
    mode="nearest",
    align_corners=False,
    align_mode=0,
    data_format=None,
    recompute_scale_factor=None,
    antialias=False,
    name=None,
):
    if size is None and scale_factor is None:
        tl.fail("invalid-argument", "one of size and scale_factor is needed")
    if tl.is_constant(mode) and mode.lower() in _SPATIAL_OF_MODE:
        spatial = _SPATIAL_OF_MODE[mode.lower()]
    elif has_rank(operand(x)):
        spatial = len(tl.require_rank(x, 3, 5)) - 2
    else:
        return resized(x, tl.shape(x)[:1] + any_shape())
    batch, channels, sizes = parts(x, spatial, data_format)
    if size is not None:
        sizes = tl.ints(tl.as_shape(size), spatial, "size")
    else:
        factors = scale_factor if is_sequence(scale_factor) else (scale_factor,) * spatial
        sizes = tuple([scaled(sizes[at], factors[at]) for at in range(spatial)])
    return image(x, batch, channels, sizes, data_format)


upsample = interpolate


def pixel_shuffle(x, upscale_factor, data_format="NCHW", name=None):
    batch, channels, (height, width) = parts(x, 2, data_format)
    area = upscale_factor * upscale_factor
    tl.require(
        channels % area == 0, "shape-mismatch", "{} channels do not divide into blocks of {}", channels, area
    )
    return image(x, batch, channels // area, (height * upscale_factor, width * upscale_factor), data_format)


def pixel_unshuffle(x, downscale_factor, data_format="NCHW", name=None):
    batch, channels, sizes = parts(x, 2, data_format)
    for size in sizes:
        tl.require(
            size % downscale_factor == 0, "shape-mismatch", "{} does not divide by {}", size, downscale_factor
        )
    sizes = tuple([size // downscale_factor for size in sizes])
    return image(x, batch, channels * downscale_factor * downscale_factor, sizes, data_format)


def channel_shuffle(x, groups, data_format="NCHW", name=None):
    channels = parts(x, 2, data_format)[1]
    tl.require(
        channels % groups == 0, "shape-mismatch", "{} channels do not divide into {} groups", channels, groups
    )
    return same(x)


@tl.aliases(input="x", kernel_size="kernel_sizes", stride="strides", padding="paddings", dilation="dilations")
def unfold(x, kernel_sizes, strides=1, paddings=0, dilations=1, name=None):
    batch, channels, _ = parts(x, 2, None)
    if is_sequence(paddings) and len(paddings) == 4:
        paddings = ((paddings[0], paddings[2]), (paddings[1], paddings[3]))
    blocks = tl.numel(tl.slide(x, 2, kernel_sizes, strides, paddings, dilations)[2:])
    return resized(x, (batch, channels * tl.numel(tl.ints(kernel_sizes, 2)), blocks))


def fold(x, output_sizes, kernel_sizes, strides=1, paddings=0, dilations=1, name=None):
    batch, rows, _ = tl.require_rank(operand(x), 3)
    return resized(x, (batch, rows // tl.numel(tl.ints(kernel_sizes, 2))) + tl.ints(output_sizes, 2))


def grid_sample(x, grid, mode="bilinear", padding_mode="zeros", align_corners=True, name=None):
    return resized(x, tl.require_rank(x, 4, 5)[:2] + tl.require_rank(operand(grid), 4, 5, "grid")[1:-1])


def affine_grid(theta, out_shape, align_corners=True, name=None):
    return resized(theta, (tl.size(theta, 0),) + tl.as_shape(out_shape)[2:] + (tl.size(theta, 1),))


def scaled_dot_product_attention(
    query,
    key,
    value,
    attn_mask=None,
    dropout_p=0.0,
    is_causal=False,
    training=True,
    backend=None,
    scale=None,
    enable_gqa=True,
    name=None,
):
    """The layout is [batch, steps, heads, features]."""
    tl.same_size(
        tl.size(operand(query), -1),
        tl.size(operand(key), -1),
        "the queries have {} features, but the keys {}",
    )
    return fresh(
        tl.require_rank(query, 3, 4, "query")[:-1] + (tl.size(operand(value), -1),),
        _float_dtype(query, value),
    )
