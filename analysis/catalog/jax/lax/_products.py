"""Contractions, convolutions and windows."""

from collections import namedtuple

import tensorls as tl
from tensorls import linalg
from tensorls.shapes import any_shape, has_rank

from .._core import JAX
from .._tracing import reshaped
from .._windows import convolved, slid, transposed_sizes

ConvDimensionNumbers = namedtuple("ConvDimensionNumbers", "lhs_spec rhs_spec out_spec")


def _contracted(a, b, dimension_numbers):
    (left, right), (left_batch, right_batch) = dimension_numbers
    linalg.tensordot(a, b, (tuple(left), tuple(right)))
    batch = tl.same_shape(*[tl.map_items(lambda axis: tl.size(x, axis), axes) for x, axes in ((a, left_batch), (b, right_batch))])
    return batch + tl.reduced(a, (*left, *left_batch)) + tl.reduced(b, (*right, *right_batch))


def dot_general(lhs, rhs, dimension_numbers, precision=None, preferred_element_type=None, *, out_sharding=None):
    value = JAX.product(_contracted, lhs, rhs, dimension_numbers, preferred_element_type=preferred_element_type)
    if preferred_element_type is None and not tl.certainly(tl.dtype(JAX.operand(lhs)) == tl.dtype(JAX.operand(rhs))):
        return JAX.retyped(value, tl.unknown())  # Mixed dtypes follow a ranking of their own.
    return value


def dot(lhs, rhs, precision=None, preferred_element_type=None, *, dimension_numbers=None, out_sharding=None):
    if dimension_numbers is None:
        dimension_numbers = (((-1,), (0,)), ((), ()))
    return dot_general(lhs, rhs, dimension_numbers, precision, preferred_element_type)


def batch_matmul(lhs, rhs, precision=None):
    return JAX.matmul(lhs, rhs)


def _order(letters, first, spatial):
    return tuple([letters.index(letter) for letter in first + spatial])


def conv_dimension_numbers(lhs_shape, rhs_shape, dimension_numbers):
    if dimension_numbers is None:
        axes = tuple(range(len(lhs_shape)))
        return ConvDimensionNumbers(axes, axes, axes)
    if tl.is_unknown(dimension_numbers) or isinstance(dimension_numbers, ConvDimensionNumbers):
        return dimension_numbers
    left, right, out = dimension_numbers
    spatial = "".join([letter for letter in right if letter not in "OI"])
    return ConvDimensionNumbers(_order(left, "NC", spatial), _order(right, "OI", spatial), _order(out, "NC", spatial))


def _convolution(lhs, rhs, dimension_numbers, dtype, shape_for):
    """`shape_for` sees the batch or output axis first, and then the channels."""
    x, kernel = JAX.operand(lhs), JAX.operand(rhs)
    dtype = JAX.dtype_of(dtype, tl.same_dtype(x, kernel))
    numbers = conv_dimension_numbers(tl.shape(kernel if has_rank(kernel) else x), None, dimension_numbers)
    if tl.is_unknown(numbers) or not tl.is_constant(tuple(numbers)):
        return JAX.new(any_shape(), dtype, x, kernel)
    left, right, out = numbers
    shape, weights = tl.require_rank(x, len(left)), tl.require_rank(kernel, len(right), name="the kernel")
    result = shape_for(tuple([shape[axis] for axis in left]), tuple([weights[axis] for axis in right]))
    return JAX.new(tuple([result[out.index(axis)] for axis in range(len(out))]), dtype, x, kernel)


def conv_general_dilated(lhs, rhs, window_strides, padding, lhs_dilation=None, rhs_dilation=None, dimension_numbers=None,
                         feature_group_count=1, batch_group_count=1, precision=None, preferred_element_type=None,
                         out_sharding=None):
    def shape_for(x, kernel):
        convolved(x[1], kernel[1], feature_group_count)
        return (x[0] // batch_group_count, kernel[0]) + slid(x[2:], kernel[2:], window_strides, padding, lhs_dilation, rhs_dilation)

    return _convolution(lhs, rhs, dimension_numbers, preferred_element_type, shape_for)


def conv(lhs, rhs, window_strides, padding, precision=None, preferred_element_type=None):
    return conv_general_dilated(lhs, rhs, window_strides, padding, preferred_element_type=preferred_element_type)


def conv_with_general_padding(lhs, rhs, window_strides, padding, lhs_dilation, rhs_dilation, precision=None,
                              preferred_element_type=None):
    return conv_general_dilated(lhs, rhs, window_strides, padding, lhs_dilation, rhs_dilation,
                                preferred_element_type=preferred_element_type)


def conv_transpose(lhs, rhs, strides, padding, rhs_dilation=None, dimension_numbers=None, transpose_kernel=False,
                   precision=None, preferred_element_type=None, use_consistent_padding=False):
    def shape_for(x, kernel):
        features, channels = kernel[1::-1] if transpose_kernel else kernel[:2]
        convolved(x[1], channels, 1)
        pads = tl.unknown() if use_consistent_padding and not isinstance(padding, str) else padding
        return (x[0], features) + transposed_sizes(x[2:], kernel[2:], strides, pads, rhs_dilation)

    if dimension_numbers is None:
        spatial = "HWD"[: len(strides)]
        dimension_numbers = (f"N{spatial}C", f"{spatial}IO", f"N{spatial}C") if tl.is_constant(spatial) else tl.unknown()
    return _convolution(lhs, rhs, dimension_numbers, preferred_element_type, shape_for)


def reduce_window(operand, init_value, computation, window_dimensions, window_strides=None, padding="VALID",
                  base_dilation=None, window_dilation=None):
    def shape_for(x):
        if not tl.is_constant(len(window_dimensions)):
            return any_shape()
        shape = tl.require_rank(x, len(window_dimensions))
        return slid(shape, window_dimensions, window_strides, padding, base_dilation, window_dilation)

    return reshaped(operand, shape_for)
