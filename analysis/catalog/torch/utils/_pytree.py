"""Trees of tuples, lists and dicts. Instances of other classes are leaves, unless they may be registered."""

import tensorls as tl
from tensorls.data.nesting import tree_map
from torch._plumbing import do_nothing as _register_pytree_node
from torch._plumbing import do_nothing as register_constant
from torch._plumbing import do_nothing as register_dataclass
from torch._plumbing import do_nothing as register_pytree_node


class TreeSpec:
    def __init__(self, tree, is_leaf):
        self._tree = tree
        self._is_leaf = is_leaf

    def unflatten(self, leaves):
        return tree_unflatten(leaves, self)


@tl.forwards


@tl.forwards
def tree_map_only(type_or_types_or_pred, func, tree, is_leaf=None):
    def select(leaf):
        if isinstance(type_or_types_or_pred, (type, tuple)):
            return func(leaf) if isinstance(leaf, type_or_types_or_pred) else leaf
        return func(leaf) if type_or_types_or_pred(leaf) else leaf

    return tree_map(select, tree, is_leaf=is_leaf)


def tree_leaves(tree, is_leaf=None):
    if tl.is_unknown(tree) or hasattr(tree, "__dataclass_fields__") and not isinstance(tree, dict):
        return list(tl.some_items(tl.unknown()))
    if is_leaf is not None and is_leaf(tree):
        return [tree]
    if isinstance(tree, dict):
        tree = list(tree.values())
    if type(tree) is list or type(tree) is tuple or isinstance(tree, tuple) and hasattr(tree, "_fields"):
        return [leaf for child in tree for leaf in tree_leaves(child, is_leaf)]
    return [tree]


def tree_flatten(tree, is_leaf=None):
    return tree_leaves(tree, is_leaf), TreeSpec(tree, is_leaf)


def tree_unflatten(leaves, treespec):
    remaining = iter(leaves)
    return tree_map(lambda leaf: next(remaining), treespec._tree, is_leaf=treespec._is_leaf)
