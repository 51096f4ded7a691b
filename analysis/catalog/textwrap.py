import _inert

dedent = indent = fill = shorten = _inert.some_str
wrap = _inert.some_strings
