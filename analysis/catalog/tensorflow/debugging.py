import _inert

Assert = assert_equal = assert_near = assert_none_equal = assert_greater = assert_greater_equal = _inert.unknown
assert_less = assert_less_equal = assert_positive = assert_negative = assert_non_negative = _inert.unknown
assert_rank = assert_shapes = assert_type = _inert.unknown


def check_numerics(tensor, message, name=None):
    return tensor


def assert_all_finite(x, message, name=None):
    return x
