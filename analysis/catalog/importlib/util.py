import tensorls as tl


class ModuleSpec:
    def __init__(self, name):
        self.name = name


def find_spec(name, package=None):
    if not tl.is_constant(name):
        return tl.unknown()
    if tl.installed(name):
        return ModuleSpec(name)
    return tl.either(ModuleSpec(name), None) if tl.called_by_user() else tl.assumed(None)
