import _inert

auto_docstring = _inert.decorator
