import tensorls as tl
from tensorls.shapes import is_sequence

from paddle._core import ALIASES, fresh, operand, resized

from ._images import FORMATS, image, is_last, padding_pairs, parts, window_padding

__aliases__ = ALIASES


def _with_mask(values, return_mask):
    return (values, fresh(tl.shape(values), "int32")) if return_mask else values


def _pooled(spatial, x, kernel, stride, padding, ceil_mode, data_format=None):
    x = operand(x)
    if data_format is not None and not tl.is_constant(data_format):
        return resized(x, tl.require_rank(x, spatial + 2)[:1] + tl.shape(tl.unknown()))
    sizes, kernel = parts(x, spatial, data_format)[2], tl.ints(kernel, spatial, "kernel_size")
    stride = kernel if stride is None else tl.ints(stride, spatial, "stride")
    padding = window_padding(
        sizes, padding_pairs(padding, spatial, data_format), kernel, stride, (1,) * spatial, ceil_mode
    )
    return resized(x, tl.slide(x, spatial, kernel, stride, padding, channels_last=is_last(data_format)))


def _max_pool(spatial):
    @tl.aliases(input="x", return_indices="return_mask")
    def pool(
        x,
        kernel_size,
        stride=None,
        padding=0,
        return_mask=False,
        ceil_mode=False,
        data_format=None,
        name=None,
    ):
        return _with_mask(
            _pooled(spatial, x, kernel_size, stride, padding, ceil_mode, data_format), return_mask
        )

    return pool


def _average_pool(spatial):
    @tl.aliases(input="x")
    def pool(
        x,
        kernel_size,
        stride=None,
        padding=0,
        ceil_mode=False,
        exclusive=True,
        divisor_override=None,
        data_format=None,
        name=None,
    ):
        return _pooled(spatial, x, kernel_size, stride, padding, ceil_mode, data_format)

    return pool


def _power_pool(spatial):
    @tl.aliases(input="x")
    def pool(x, norm_type, kernel_size, stride=None, padding=0, ceil_mode=False, data_format=None, name=None):
        if tl.certainly(isinstance(padding, bool)):
            padding, ceil_mode = 0, padding
        return _pooled(spatial, x, kernel_size, stride, padding, ceil_mode, data_format)

    return pool


def avg_pool1d(x, kernel_size, stride=None, padding=0, exclusive=True, ceil_mode=False, name=None):
    return _pooled(1, x, kernel_size, stride, padding, ceil_mode)


def _adapted(spatial, x, output_size, data_format=None):
    batch, channels, sizes = parts(x, spatial, data_format)
    if is_sequence(output_size) and tl.is_exact(output_size) and len(output_size) == spatial:
        output_size = [old if new is None else tl.as_int(new) for old, new in zip(sizes, output_size)]
    return image(x, batch, channels, tl.ints(output_size, spatial, "output_size"), data_format)


def _adaptive_average(spatial):
    @tl.aliases(input="x")
    def pool(x, output_size, data_format=None, name=None):
        return _adapted(spatial, x, output_size, data_format)

    return pool


def _adaptive_max(spatial):
    @tl.aliases(input="x", return_indices="return_mask")
    def pool(x, output_size, return_mask=False, name=None):
        return _with_mask(_adapted(spatial, x, output_size), return_mask)

    return pool


def _unpool(spatial):
    @tl.aliases(input="x")
    def unpool(
        x,
        indices,
        kernel_size,
        stride=None,
        padding=0,
        data_format=FORMATS[spatial],
        output_size=None,
        name=None,
    ):
        if not tl.certainly(isinstance(data_format, str)):
            data_format, output_size = None, data_format
        x = operand(x)
        batch, channels, _ = parts(x, spatial, None)
        if output_size is not None:
            return image(x, batch, channels, tl.as_shape(output_size)[-spatial:], None)
        return resized(
            x,
            tl.slide(
                x, spatial, kernel_size, kernel_size if stride is None else stride, padding, transposed=True
            ),
        )

    return unpool


max_pool1d, max_pool2d, max_pool3d = _max_pool(1), _max_pool(2), _max_pool(3)
avg_pool2d, avg_pool3d = _average_pool(2), _average_pool(3)
lp_pool1d, lp_pool2d = _power_pool(1), _power_pool(2)
adaptive_avg_pool1d, adaptive_avg_pool2d = _adaptive_average(1), _adaptive_average(2)
adaptive_avg_pool3d = _adaptive_average(3)
adaptive_max_pool1d, adaptive_max_pool2d, adaptive_max_pool3d = (
    _adaptive_max(1),
    _adaptive_max(2),
    _adaptive_max(3),
)
max_unpool1d, max_unpool2d, max_unpool3d = _unpool(1), _unpool(2), _unpool(3)
