"""The compiled kernels behind torchvision.ops."""

import tensorls as tl
from torch._core import TORCH, result


def nms(dets, scores, iou_threshold):
    tl.signature("n4,n->n", dets, scores)
    return result((tl.some_size("kept"),), "int64", dets, scores)


def _regions(input, rois, height, width, position_sensitive=False):
    count, channels = tl.signature("nchw,k5->kc", input, rois)
    if position_sensitive:
        channels //= height * width
    return result(tl.as_shape((count, channels, height, width)), tl.dtype(input), input, rois)


def roi_align(input, rois, spatial_scale, pooled_height, pooled_width, sampling_ratio, aligned):
    return _regions(input, rois, pooled_height, pooled_width)


def roi_pool(input, rois, spatial_scale, pooled_height, pooled_width):
    return _regions(input, rois, pooled_height, pooled_width), tl.unknown()


def ps_roi_pool(input, rois, spatial_scale, pooled_height, pooled_width, sampling_ratio=None):
    return _regions(input, rois, pooled_height, pooled_width, True), tl.unknown()


ps_roi_align = ps_roi_pool


def deform_conv2d(
    input, weight, offset, mask, bias, stride_h, stride_w, pad_h, pad_w, dilation_h, dilation_w, groups, *more
):
    output = tl.convolve(
        TORCH, input, weight, bias, 2, (stride_h, stride_w), (pad_h, pad_w), (dilation_h, dilation_w), groups
    )
    return tl.update(output, dtype=tl.dtype(input))
