"""Random ints whose bounds are known, so that a window that starts at one has a known length."""

import tensorls as tl


def is_bounded(low, high):
    return tl.certainly(type(low) is int and type(high) is int) and tl.certainly(low >= 0) and tl.possibly(low < high)


def int_between(low, high):
    """Some int from `low` up to, but not including, `high`."""
    drawn = low + tl.some_size()
    tl.require(drawn < high, "invalid-argument", "there is no int from {} up to {}", low, high)
    return drawn
