import _inert

load_checkpoint = _inert.nothing
