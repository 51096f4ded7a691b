from tensorls.layers.hooks import RemovableHandle


def unserializable_hook(f):
    return f
