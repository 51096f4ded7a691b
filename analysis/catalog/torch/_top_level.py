"""Names at the top of `torch` that belong to its layers, its compiler or its plumbing."""

import tensorls as tl

from ._core import finish as _finish
from ._core import same as _same
from ._plumbing import do_nothing as _do_nothing
from ._plumbing import some_amount as _some_amount
from ._plumbing import undecided as _undecided
from .compiler import compile
from .func import vmap
from .nn import functional as _F
from .nn.functional import (
    adaptive_avg_pool1d,
    avg_pool1d,
    bilinear,
    celu,
    celu_,
    channel_shuffle,
    conv1d,
    conv2d,
    conv3d,
    conv_tbc,
    conv_transpose1d,
    conv_transpose2d,
    conv_transpose3d,
    cosine_similarity,
    max_pool1d,
    max_pool1d_with_indices,
    max_pool2d,
    max_pool3d,
    native_channel_shuffle,
    pairwise_distance,
    pdist,
    pixel_shuffle,
    pixel_unshuffle,
    prelu,
    rms_norm,
    rrelu,
    rrelu_,
    selu,
    selu_,
    threshold_,
)

set_num_threads = set_num_interop_threads = set_printoptions = set_flush_denormal = _do_nothing
use_deterministic_algorithms = set_float32_matmul_precision = set_rng_state = _do_nothing
get_num_threads = get_num_interop_threads = _some_amount
are_deterministic_algorithms_enabled = _undecided


class _Version(str):
    """Compares as a release number, and with tuples."""

    def _order(self, other):
        parts = other.split("+")[0].split(".") if isinstance(other, str) else other
        own = self.split("+")[0].split(".")
        if not tl.is_constant(tuple(parts)) or not all(str(part).isdigit() for part in [*parts, *own]):
            return tl.some_int()
        mine, theirs = [(tuple(int(part) for part in version) + (0, 0, 0))[:3] for version in (own, parts)]
        return (mine > theirs) - (mine < theirs)

    def __lt__(self, other):
        return self._order(other) < 0

    def __le__(self, other):
        return self._order(other) <= 0

    def __gt__(self, other):
        return self._order(other) > 0

    def __ge__(self, other):
        return self._order(other) >= 0


__version__ = _Version(tl.version("torch")) if tl.version("torch") else tl.some_str()


def _assert(condition, message):
    tl.assert_that(condition, message)


def _check(cond, message=None):
    _assert(cond, "the checked condition is false")


def _check_is_size(i, message=None, **options):
    _check(i >= 0)


_assert_async = _check_tensor_all = _check_with = _check_tensor_all_with = _do_nothing


def dropout(input, p, train):
    return _F.dropout(input, p, train)


dropout_ = alpha_dropout = feature_dropout = feature_alpha_dropout = dropout


def embedding(weight, indices, padding_idx=-1, scale_grad_by_freq=False, sparse=False):
    return _F.embedding(indices, weight)


def layer_norm(input, normalized_shape, weight=None, bias=None, eps=1e-5, cudnn_enable=True):
    return _F.layer_norm(input, normalized_shape, weight, bias)


def native_layer_norm(input, normalized_shape, weight, bias, eps):
    output = _F.layer_norm(input, normalized_shape, weight, bias)
    statistic = tl.like(
        output,
        shape=tl.reduced(input, tuple(range(-len(normalized_shape), 0)), True),
        requires_grad=False,
        dtype=_statistics_dtype(output, bias if weight is None else weight),
    )
    return output, statistic, statistic


def _statistics_dtype(input, weight):
    if weight is not None and tl.certainly(tl.dtype(weight) != tl.dtype(input)):
        return tl.dtype(weight)
    return tl.dtype(input) if tl.certainly(tl.device(input) == "cpu") else tl.unknown()


def hardshrink(input, lambd=0.5, *, out=None):
    return _finish(_F.hardshrink(input), out)


def threshold(input, threshold, value, *, out=None):
    return _finish(_F.threshold(input, threshold, value), out)


def group_norm(input, num_groups, weight=None, bias=None, eps=1e-5, cudnn_enabled=True):
    return _F.group_norm(input, num_groups, weight, bias)


def batch_norm(input, weight, bias, running_mean, running_var, training, momentum, eps, cudnn_enabled):
    return _F.batch_norm(input, running_mean, running_var, weight, bias, tl.some_bool())


def native_batch_norm(input, weight, bias, running_mean, running_var, training, momentum, eps, *, out=None):
    # Unlike batch_norm, it does not check the sizes of its vectors.
    output = _same(input, "float")
    size = tl.size(input, 1) if training else 0 if tl.certainly(tl.device(input) == "cpu") else tl.some_size()
    statistic = tl.like(output, shape=(size,), requires_grad=False, dtype=_statistics_dtype(output, weight))
    return output, statistic, statistic


def instance_norm(
    input, weight, bias, running_mean, running_var, use_input_stats, momentum, eps, cudnn_enabled
):
    return _F.instance_norm(input, running_mean, running_var, weight, bias, tl.some_bool())


def adaptive_max_pool1d(input, output_size):
    return _F.adaptive_max_pool1d(input, output_size, True)


def constant_pad_nd(input, pad, value=0):
    return _F.pad(input, pad)


def grid_sampler(input, grid, interpolation_mode, padding_mode, align_corners):
    return _F.grid_sample(input, grid)


def grid_sampler_2d(input, grid, interpolation_mode, padding_mode, align_corners):
    tl.require_rank(input, 4, 4)
    return _F.grid_sample(input, grid)


def grid_sampler_3d(input, grid, interpolation_mode, padding_mode, align_corners):
    tl.require_rank(input, 5, 5)
    return _F.grid_sample(input, grid)


def affine_grid_generator(theta, size, align_corners):
    return _F.affine_grid(theta, size)
