import _inert

pprint = pp = _inert.nothing
pformat = _inert.some_str
