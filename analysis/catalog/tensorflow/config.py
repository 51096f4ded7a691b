import _inert

from ._function import SETTINGS as _SETTINGS

list_physical_devices = list_logical_devices = get_visible_devices = _inert.unknown
set_visible_devices = _inert.nothing


def run_functions_eagerly(run_eagerly):
    _SETTINGS.run_eagerly = run_eagerly
