import _inert

get_source_inputs = _inert.unknown
