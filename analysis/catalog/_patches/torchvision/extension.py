from torch import _plumbing

_assert_has_ops = _plumbing.do_nothing


def _has_ops():
    return True
