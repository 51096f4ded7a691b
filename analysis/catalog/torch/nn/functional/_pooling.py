import tensorls as tl
from torch._core import FLOAT, REAL_NUMBER, floating, ints, result, tensor

from ._checks import SPATIAL_NAMES, name_axes, require_filled, require_setting, require_shape, some_sizes


def _pooled_shape(input, spatial, kernel_size, stride, padding, dilation, ceil_mode):
    kernel = ints(kernel_size, spatial, "kernel_size")
    if stride is None or tl.certainly(stride == () or stride == []):
        stride = kernel
    if tl.certainly(padding != 0):
        for amount, size in zip(ints(padding, spatial, "padding"), kernel):
            require_setting(
                0 <= amount <= size // 2,
                "the padding ({}) must be at most half the kernel ({})",
                amount,
                size,
            )
    name_axes(input, SPATIAL_NAMES[spatial])
    require_filled(input, -spatial - 1)
    return tl.slide(input, spatial, kernel, stride, padding, dilation, ceil_mode=ceil_mode, unbatched=True)


def _with_indices(values, return_indices):
    if return_indices:
        return values, tl.like(values, dtype="int64", requires_grad=False)
    return values


def _always_with_indices(pool):
    def with_indices(*args, **kwargs):
        pooled = pool(*args, **kwargs)
        return pooled if isinstance(pooled, tuple) else _with_indices(pooled, True)

    return with_indices


def _max_pool(spatial):
    def pool(input, kernel_size, stride=None, padding=0, dilation=1, ceil_mode=False, return_indices=False):
        input = tensor(input)
        shape = _pooled_shape(input, spatial, kernel_size, stride, padding, dilation, ceil_mode)
        return _with_indices(
            result(shape, tl.require_dtype(input, REAL_NUMBER), input, contiguous="inputs"), return_indices
        )

    return pool


def _average_pool(spatial):
    def pool(
        input,
        kernel_size,
        stride=None,
        padding=0,
        ceil_mode=False,
        count_include_pad=True,
        divisor_override=None,
    ):
        input = tensor(input)
        require_setting(divisor_override != 0, "divisor_override cannot be 0")
        if spatial == 3:
            _require_whole_window(input, kernel_size)
        shape = _pooled_shape(input, spatial, kernel_size, stride, padding, 1, ceil_mode)
        return result(shape, tl.require_dtype(input, "float int64"), input, contiguous="inputs")

    return pool


def _require_whole_window(input, kernel_size):
    tl.slide(input, 3, kernel_size, unbatched=True)


def _power_pool(average):
    def pool(input, norm_type, kernel_size, stride=None, ceil_mode=False):
        input = tensor(input)
        return average(tl.like(input, dtype=floating(input)), kernel_size, stride, 0, ceil_mode)

    return pool


def _adapted(input, spatial, output_size):
    input = tensor(input)
    shape = tl.require_rank(input, spatial + 1, spatial + 2)
    return _resized(input, shape, spatial, output_size)


def _resized(input, shape, spatial, output_size):
    name_axes(input, SPATIAL_NAMES[spatial])
    if tl.is_unknown(output_size):
        sizes = some_sizes(spatial)
    elif isinstance(output_size, (tuple, list)) and tl.is_exact(output_size):
        require_setting(
            len(output_size) == spatial, "output_size must hold {} sizes, but is {}", spatial, output_size
        )
        sizes = tuple(shape[i - spatial] if size is None else size for i, size in enumerate(output_size))
    else:
        sizes = ints(output_size, spatial, "output_size")
    return result(
        shape[:-spatial] + tl.as_shape(sizes),
        tl.require_dtype(input, "float complex"),
        input,
        contiguous="inputs",
    )


def _adaptive_average_pool(spatial):
    def pool(input, output_size):
        # Pooling to a single cell is a mean, which takes any number of leading axes.
        if spatial > 1 and tl.possibly(
            output_size == 1 or output_size == (1,) * spatial or output_size == [1] * spatial
        ):
            input = tensor(input)
            return _resized(
                input,
                tl.require_rank(input, spatial if output_size == 1 else spatial + 1, None),
                spatial,
                output_size,
            )
        require_filled(input, -spatial)
        return _adapted(input, spatial, output_size)

    return pool


def _adaptive_max_pool(spatial):
    def pool(input, output_size, return_indices=False):
        require_filled(input, -spatial)
        return _with_indices(_adapted(input, spatial, output_size), return_indices)

    return pool


def _fractional_max_pool(spatial):
    def pool(
        input, kernel_size, output_size=None, output_ratio=None, return_indices=False, _random_samples=None
    ):
        require_setting(
            output_size is not None or output_ratio is not None, "output_size or output_ratio is needed"
        )
        shape = tl.require_rank(tensor(input), spatial + 1, spatial + 2)
        if output_size is None:
            ratios = output_ratio if isinstance(output_ratio, (tuple, list)) else (output_ratio,) * spatial
            output_size = tuple(int(shape[i - spatial] * ratios[i]) for i in range(spatial))
        sizes = ints(output_size, spatial, "output_size")
        tl.same_dtype(input, _random_samples)
        for i, kernel in enumerate(ints(kernel_size, spatial, "kernel_size")):
            tl.require(
                sizes[i] + kernel - 1 <= shape[i - spatial],
                "shape-mismatch",
                "{} windows of size {} do not fit the size {} in {}",
                sizes[i],
                kernel,
                shape[i - spatial],
                input,
            )
        return _with_indices(_adapted(input, spatial, sizes), return_indices)

    return pool


def _max_unpool(spatial):
    def unpool(input, indices, kernel_size, stride=None, padding=0, output_size=None):
        shape = tl.require_rank(tensor(input), spatial + 1, spatial + 2)
        tl.require_dtype(tensor(indices), "int64", "indices")
        require_shape(indices, shape, "indices")
        kernel = ints(kernel_size, spatial, "kernel_size")
        stride = kernel if stride is None else ints(stride, spatial, "stride")
        padding = ints(padding, spatial, "padding")
        sizes = tuple(
            (shape[i - spatial] - 1) * stride[i] + kernel[i] - 2 * padding[i] for i in range(spatial)
        )
        if output_size is not None:
            sizes = _chosen_sizes(tl.as_shape(output_size), sizes, stride)
        return result(shape[:-spatial] + tl.as_shape(sizes), tl.require_dtype(input, FLOAT), input, indices)

    return unpool


def _chosen_sizes(wanted, natural, stride):
    spatial = len(natural)
    require_setting(
        len(wanted) in (spatial, spatial + 2), "output_size must hold {} or {} sizes", spatial, spatial + 2
    )
    sizes = tuple(wanted[i - spatial] for i in range(spatial))
    for size, near, step in zip(sizes, natural, stride):
        tl.require(
            near - step < size < near + step,
            "shape-mismatch",
            "the output size {} is not within a stride ({}) of {}",
            size,
            step,
            near,
        )
    return sizes


max_pool1d = _max_pool(1)
max_pool1d_with_indices = _always_with_indices(max_pool1d)
max_pool2d = _max_pool(2)
max_pool2d_with_indices = _always_with_indices(max_pool2d)
max_pool3d = _max_pool(3)
max_pool3d_with_indices = _always_with_indices(max_pool3d)
avg_pool1d = _average_pool(1)
avg_pool2d = _average_pool(2)
avg_pool3d = _average_pool(3)
lp_pool1d = _power_pool(avg_pool1d)
lp_pool2d = _power_pool(avg_pool2d)
lp_pool3d = _power_pool(avg_pool3d)
adaptive_avg_pool1d = _adaptive_average_pool(1)
adaptive_avg_pool2d = _adaptive_average_pool(2)
adaptive_avg_pool3d = _adaptive_average_pool(3)
adaptive_max_pool1d = _adaptive_max_pool(1)
adaptive_max_pool1d_with_indices = _always_with_indices(adaptive_max_pool1d)
adaptive_max_pool2d = _adaptive_max_pool(2)
adaptive_max_pool2d_with_indices = _always_with_indices(adaptive_max_pool2d)
adaptive_max_pool3d = _adaptive_max_pool(3)
adaptive_max_pool3d_with_indices = _always_with_indices(adaptive_max_pool3d)
fractional_max_pool2d = _fractional_max_pool(2)
fractional_max_pool2d_with_indices = _always_with_indices(fractional_max_pool2d)
fractional_max_pool3d = _fractional_max_pool(3)
fractional_max_pool3d_with_indices = _always_with_indices(fractional_max_pool3d)
max_unpool1d = _max_unpool(1)
max_unpool2d = _max_unpool(2)
max_unpool3d = _max_unpool(3)
