"""The registry is filled by importing every model file. Here an entry is found by its definition instead."""

import tensorls as tl


class _ConfigsOnDemand:
    def __init__(self, written):
        self._written = written

    def _of(self, architecture):
        prefix = architecture + "."
        chosen = {name: entry for name, entry in self._written.items() if (name + ".").startswith(prefix)}
        return tl.original("generate_default_cfgs")(chosen)

    def __contains__(self, architecture):
        return architecture in self._of(architecture)

    def __getitem__(self, architecture):
        return self._of(architecture)[architecture]


def generate_default_cfgs(cfgs):
    return _ConfigsOnDemand(cfgs)


def register_model(fn):
    return fn


def register_model_deprecations(module_name, deprecation_map):
    pass


def _find(model_name):
    if not tl.is_constant(model_name):
        return tl.unknown()
    found = tl.find_definition(tl.import_module("timm.models"), model_name.split(".")[0])
    # The user's own code, or an old spelling, may register more.
    return tl.unknown() if found is None else found


def is_model(model_name):
    return tl.some_bool() if tl.is_unknown(_find(model_name)) else True


def model_entrypoint(model_name, module_filter=None):
    return _find(model_name)


def get_pretrained_cfg(model_name, allow_unregistered=True):
    entry = _find(model_name)
    if tl.is_unknown(entry):
        return entry
    architecture, _, tag = model_name.partition(".")
    configs = getattr(tl.import_module(entry.__module__), "default_cfgs", {})
    if architecture not in configs:
        return None
    config = configs[architecture]
    return config.cfgs[tag] if tag else config.default
