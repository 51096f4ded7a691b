import os
import sys
from io import read_data

import _inert
import tensorls as tl
from omegaconf import configuration, merged

from . import utils

_MAX_NESTING = 5


def _included(entry, folder, nesting):
    """The settings that one entry of a defaults list adds."""
    if isinstance(entry, str):
        return tl.unknown() if "/" in entry or "@" in entry else _composed(folder, entry, nesting + 1)
    ((group, option),) = entry.items()
    if option is None or "hydra/" in group:
        return {}
    if not group.isidentifier() or not isinstance(option, str):
        return tl.unknown()
    settings = _composed(os.path.join(folder, group), option, nesting + 1)
    return settings if tl.is_unknown(settings) else {group: settings}


def _composed(folder, name, nesting=0):
    """Unknown when any part may put settings where they cannot be followed."""
    own = read_data(os.path.join(folder, name.removesuffix(".yaml") + ".yaml"), "hydra")
    if not tl.certainly(type(own) is dict) or nesting > _MAX_NESTING:
        return tl.unknown()
    entries = own.pop("defaults", [])
    own.pop("hydra", None)
    content = {}
    for entry in entries if "_self_" in entries else [*entries, "_self_"]:
        content = merged(content, own if entry == "_self_" else _included(entry, folder, nesting))
    return content


def main(config_path=None, config_name=None, version_base=None):
    def decorate(task):
        def launch(config=None):
            if config is None:
                folder = os.path.join(os.path.dirname(sys.modules[task.__module__].__file__), config_path or "")
                config = configuration(_composed(folder, config_name) if config_name else None, tl.by_default)
            return task(config)

        launch.__wrapped__ = task
        return launch

    return decorate


initialize = initialize_config_dir = _inert.Context
