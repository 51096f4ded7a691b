import _inert
import tensorls as tl

reload = _inert.unchanged
invalidate_caches = _inert.nothing


def import_module(name, package=None):
    if not tl.is_constant(name):
        return tl.unknown()
    if name.startswith("."):
        path = name.lstrip(".")
        name = package.rsplit(".", len(name) - len(path) - 1)[0] + ("." + path if path else "")
    return tl.import_module(name) if tl.is_constant(name) else tl.unknown()
