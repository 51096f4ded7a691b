import _inert

load_pretrained = load_custom_pretrained = _inert.nothing
