import dataclasses

import tensorls as tl
from jax.tree_util import register_dataclass


@tl.forwards
def field(pytree_node=True, *, metadata=None, **options):
    return dataclasses.field(metadata={"static": not pytree_node}, **options)


@tl.forwards
def _replace(self, **changes):
    return dataclasses.replace(self, **changes)


def dataclass(clz=None, **options):
    if clz is None:
        return lambda clz: dataclass(clz, **options)
    clz = dataclasses.dataclass(clz, **options)
    clz.replace = _replace
    return register_dataclass(clz)


class PyTreeNode:
    def __init_subclass__(cls, **options):
        dataclass(cls, **options)
