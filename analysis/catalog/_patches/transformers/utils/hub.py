import _inert

cached_file = cached_files = has_file = hf_api = _inert.unknown
