"""XLA's ways to slide a window, in terms of the shared rule. Each function sees only the spatial sizes."""

import tensorls as tl


def convolved(channels, kernel_channels, groups):
    tl.same_size(channels, kernel_channels * groups, "the input has {} channels, but the kernel expects {}")


def _each(value, count, name):
    return tl.ints(1 if value is None else value, count, name)


def _pairs(padding, count):
    if isinstance(padding, int):
        return ((padding, padding),) * count
    tl.require(len(padding) == count, "invalid-argument", "the padding has {} entries for {} axes", len(padding), count)
    return tl.map_items(lambda each: tl.ints(each, 2, "the padding"), padding)


def _length(size, window, stride, padding, dilation):
    """A window that does not fit gives an empty axis, not an error."""
    if padding != "same" and tl.certainly(size + sum(padding) < (window - 1) * dilation + 1):
        return 0
    if padding != "same":
        size, padding = size + sum(padding), 0
    return tl.slide((1, 1, size), 1, window, stride, padding, dilation)[-1]


def slid(sizes, window, strides, padding, input_dilation=None, dilation=None):
    count = len(sizes)
    if tl.is_unknown(padding) or isinstance(padding, str) and not tl.is_constant(padding):
        return tl.map_items(lambda size: tl.some_size(), sizes)
    for size, name in zip(sizes, "DHW"[-count:] if count in (2, 3) else ""):
        tl.named(size, name)
    if isinstance(padding, str):
        pads = ((0, 0) if padding.upper() == "VALID" else "same",) * count
    else:
        pads = _pairs(padding, count)
    spread = [(size - 1) * step + 1 for size, step in zip(sizes, _each(input_dilation, count, "the dilation"))]
    rows = zip(spread, _each(window, count, "the window"), _each(strides, count, "the strides"), pads, _each(dilation, count, "the dilation"))
    return tl.map_items(lambda row: _length(*row), rows)


def transposed_sizes(sizes, window, strides, padding, dilation=None):
    count = len(sizes)
    if tl.is_unknown(padding) or not isinstance(padding, str):
        return slid(sizes, window, 1, padding, strides, dilation)
    rows = zip(sizes, _each(window, count, "the window"), _each(strides, count, "the strides"), _each(dilation, count, "the dilation"))
    return tuple([size * stride + (max((width - 1) * step + 1 - stride, 0) if padding.upper() == "VALID" else 0)
                  for size, width, stride, step in rows])
