from functools import partial

import _inert
import tensorls as tl
from omegaconf import DictConfig

get_original_cwd = to_absolute_path = _inert.some_str


def get_object(path):
    if not tl.is_constant(path) or "." not in path:
        return tl.unknown()
    module, name = path.rsplit(".", 1)
    return getattr(tl.import_module(module), name)


get_class = get_method = get_object


def _built(value):
    if tl.certainly(isinstance(value, (dict, DictConfig)) and "_target_" in value):
        return instantiate(value)
    if tl.certainly(isinstance(value, list)):
        return type(value)([_built(item) for item in value])
    if tl.certainly(isinstance(value, DictConfig)):
        return DictConfig({key: _built(value[key]) for key in value}, value._root, value._mark)
    return value


@tl.forwards
def instantiate(config, *args, **overrides):
    if not tl.certainly(isinstance(config, (dict, DictConfig)) and "_target_" in config):
        return tl.unknown()
    settings = {**config, **overrides}
    target = settings.pop("_target_")
    build = _built if settings.pop("_recursive_", True) else _inert.unchanged
    is_partial = settings.pop("_partial_", False)
    if settings.pop("_convert_", "none") != "none" and tl.possibly(any([isinstance(one, DictConfig) for one in settings.values()])):
        return tl.unknown()
    listed = [build(item) for item in settings.pop("_args_", ())]
    callee = get_object(target) if isinstance(target, str) else target
    bound = partial(callee, *(args or listed), **{key: build(value) for key, value in settings.items()})
    return bound if is_partial else bound()


call = instantiate
