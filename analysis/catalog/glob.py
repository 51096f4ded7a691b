import _inert

glob = _inert.some_strings
