import dataclasses
import functools

import _inert
import tensorls as tl

from ._trees import DictKey, GetAttrKey, Node, SequenceKey, attribute_node, is_opaque, leaves_of, matching_children, node_of, register, walk

keystr = _inert.some_str


def _at_leaf(function, is_leaf):
    @tl.forwards
    def apply(leaf, *rest):
        if is_opaque(leaf) and (tl.is_unknown(leaf) or is_leaf is None or not tl.certainly(is_leaf(leaf))):
            function(tl.unknown(), *tl.map_items(lambda other: tl.unknown(), rest))
            return tl.unknown()
        return function(leaf, *rest)

    return apply


def tree_map(f, tree, *rest, is_leaf=None):
    return walk(_at_leaf(f, is_leaf), tree, rest, is_leaf)


def _map_with_path(f, path, tree, rest, is_leaf):
    node = None if is_leaf is not None and not tl.is_unknown(tree) and is_leaf(tree) else node_of(tree)
    if node is None:
        return _at_leaf(functools.partial(f, path), is_leaf)(tree, *rest)
    rows = zip(node.keys(), node.children, *[matching_children(tree, node, other) for other in rest])
    return node.build(tl.map_items(lambda row: _map_with_path(f, path + row[:1], row[1], row[2:], is_leaf), rows))


def tree_map_with_path(f, tree, *rest, is_leaf=None, is_leaf_takes_path=False):
    return tl.unknown() if is_leaf_takes_path else _map_with_path(f, (), tree, rest, is_leaf)


class PyTreeDef:
    """Keeps a tree of the same structure, with 0 for each leaf that is known to be one."""

    def __init__(self, tree, is_leaf=None):
        self._tree = tree_map(lambda leaf: 0, tree, is_leaf=is_leaf)
        self.num_leaves = len(leaves_of(self._tree))

    def unflatten(self, leaves):
        leaves = tuple(leaves)
        tl.require(len(leaves) == self.num_leaves, "invalid-argument", "the tree has {} leaves, but {} are given",
                   self.num_leaves, len(leaves))
        if not tl.is_constant(self.num_leaves):
            return tl.unknown()
        remaining = iter([leaves[at] for at in range(self.num_leaves)])
        return walk(lambda leaf: next(remaining), self._tree)

    def __eq__(self, other):
        return tl.some_bool()


def tree_leaves(tree, is_leaf=None):
    return list(leaves_of(tree, is_leaf))


def tree_structure(tree, is_leaf=None):
    return PyTreeDef(tree, is_leaf)


def tree_flatten(tree, is_leaf=None):
    return tree_leaves(tree, is_leaf), PyTreeDef(tree, is_leaf)


def tree_unflatten(treedef, leaves):
    return treedef.unflatten(leaves)


def tree_leaves_with_path(tree, is_leaf=None, is_leaf_takes_path=False):
    if is_leaf_takes_path:
        return tl.unknown()
    return list(tl.map_items(lambda leaf: (tl.some_items(tl.unknown()), leaf), leaves_of(tree, is_leaf)))


def tree_flatten_with_path(tree, is_leaf=None, is_leaf_takes_path=False):
    return tree_leaves_with_path(tree, is_leaf, is_leaf_takes_path), PyTreeDef(tl.unknown() if is_leaf_takes_path else tree, is_leaf)


def tree_reduce(function, tree, initializer=..., is_leaf=None):
    return functools.reduce(function, leaves_of(tree, is_leaf), *(() if initializer is ... else (initializer,)))


def tree_reduce_associative(operation, tree, *, identity=..., is_leaf=None):
    leaves = leaves_of(tree, is_leaf)
    return functools.reduce(operation, leaves) if leaves or identity is ... else identity


def tree_all(tree, *, is_leaf=None):
    return all(leaves_of(tree, is_leaf))


def tree_broadcast(prefix_tree, full_tree, is_leaf=None):
    return tree_map(lambda setting, branch: tree_map(lambda leaf: setting, branch), prefix_tree, full_tree, is_leaf=is_leaf)


def register_pytree_node(nodetype, flatten_func, unflatten_func, flatten_with_keys_func=None):
    def open_node(tree):
        children, extra = flatten_func(tree)
        return Node(tuple(children), lambda children: unflatten_func(extra, children))

    register(nodetype, open_node)


def register_pytree_node_class(cls):
    register_pytree_node(cls, lambda tree: tree.tree_flatten(), lambda extra, children: cls.tree_unflatten(extra, children))
    return cls


def register_pytree_with_keys(nodetype, flatten_with_keys, unflatten_func, flatten_func=None):
    def flatten(tree):
        pairs, extra = flatten_with_keys(tree)
        return [child for _, child in pairs], extra

    register_pytree_node(nodetype, flatten, unflatten_func)


def register_pytree_with_keys_class(cls):
    register_pytree_with_keys(cls, lambda tree: tree.tree_flatten_with_keys(), lambda extra, children: cls.tree_unflatten(extra, children))
    return cls


def register_dataclass(nodetype, data_fields=None, meta_fields=None, drop_fields=()):
    if data_fields is None:
        data_fields = [field.name for field in dataclasses.fields(nodetype) if not field.metadata.get("static", False)]
    return register(nodetype, lambda tree: attribute_node(tree, tuple(data_fields)))


def register_static(cls):
    return register(cls, lambda tree: Node((), lambda children: tree))


class Partial(functools.partial):
    __pytree__ = (lambda tree: attribute_node(tree, ("args", "keywords")),)
