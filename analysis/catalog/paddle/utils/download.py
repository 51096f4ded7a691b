import _inert

get_weights_path_from_url = get_path_from_url = _inert.some_str
