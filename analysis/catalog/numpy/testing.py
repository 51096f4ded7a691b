from ._utilities import no_result as _no_result

assert_ = assert_equal = assert_allclose = assert_almost_equal = assert_approx_equal = _no_result
assert_array_equal = assert_array_almost_equal = assert_array_less = _no_result
