import tensorls as tl
from tensorflow._core import dtype_of as _dtype_of

from ._core import SETTINGS as _SETTINGS


class DTypePolicy:
    def __init__(self, name=None):
        self.name = name = _SETTINGS.floatx if name is None else name
        if tl.is_constant(name) and name.startswith("mixed_"):
            self.compute_dtype, self.variable_dtype = name[len("mixed_"):], "float32"
        else:
            self.compute_dtype = self.variable_dtype = _dtype_of(name)


Policy = DTypePolicy


def _policy_of(spec):
    if tl.is_unknown(spec):
        return DTypePolicy(spec)
    if spec is None:
        return DTypePolicy(_SETTINGS.policy)
    return spec if isinstance(spec, DTypePolicy) else DTypePolicy(spec if isinstance(spec, str) else _dtype_of(spec))


def set_dtype_policy(policy):
    _SETTINGS.policy = _policy_of(policy).name


def dtype_policy():
    return _policy_of(None)


set_global_policy, global_policy = set_dtype_policy, dtype_policy
