import _inert

exists = _inert.some_bool
get_file = _inert.some_str
