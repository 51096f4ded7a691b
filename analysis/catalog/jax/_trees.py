"""Pytrees. A class is a node if it has `__pytree__`: the functions that take an instance apart and put it together."""

from collections import OrderedDict, defaultdict

import tensorls as tl


class SequenceKey:
    def __init__(self, idx):
        self.idx = idx


class DictKey:
    def __init__(self, key):
        self.key = key


class GetAttrKey:
    def __init__(self, name):
        self.name = name


class Node:
    """One level of a tree. `build` makes the same node with other children."""

    @tl.forwards
    def __init__(self, children, build, names=None, key_type=None):
        self.children, self.build, self.names, self.key_type = children, build, names, key_type

    def keys(self):
        if self.key_type is None:
            return tl.map_items(lambda child: tl.unknown(), self.children)
        return tl.map_items(self.key_type, range(len(self.children)) if self.names is None else self.names)


def _dict_node(tree):
    names = tuple(tree)
    if not tl.is_constant(names):
        return Node(tuple(tree.values()), lambda children: tl.unknown(), names, DictKey)
    names = names if type(tree) is OrderedDict else tuple(sorted(names))

    def build(children):
        made = dict(zip(names, children))
        if type(tree) is defaultdict:
            return defaultdict(tree.default_factory, made)
        return made if type(tree) is dict else OrderedDict(made)

    return Node(tuple([tree[name] for name in names]), build, names, DictKey)


def attribute_node(tree, names):
    """A node whose children are these attributes."""

    def build(children):
        made = tl.clone(tree)
        for name, child in zip(names, children):
            tl.write_slot(made, name, child)
        return made

    return Node(tuple([tl.read_slot(tree, name, None) for name in names]), build, names, GetAttrKey)


def register(cls, open_node):
    if not tl.is_unknown(cls):
        cls.__pytree__ = (open_node,)
    return cls


def node_of(tree):
    """None for a leaf."""
    if tl.is_tensor(tree) or tl.is_unknown(tree):
        return None
    cls = type(tree)
    if tree is None:
        return Node((), lambda children: None)
    if cls is tuple or cls is list:
        return Node(tuple(tree), cls, None, SequenceKey)
    if cls is dict or cls is OrderedDict or cls is defaultdict:
        return _dict_node(tree)
    if tl.certainly(hasattr(cls, "__pytree__")):
        return cls.__pytree__[0](tree)
    if tl.certainly(isinstance(tree, tuple)):
        if tl.certainly(hasattr(cls, "_fields")):
            return Node(tuple(tree), cls._make, cls._fields, GetAttrKey)
        if cls.__name__ == "tuple":
            return Node(tuple(tree), tuple, None, SequenceKey)
    return None


def is_opaque(leaf):
    """Whether it may be a node after all, of a class that is registered where the analysis has not looked."""
    if tl.is_tensor(leaf):
        return False
    if tl.is_unknown(leaf):
        return True
    return not tl.certainly(type(leaf).__module__.split(".")[0] in ("builtins", "jax", "numpy", "functools", "tensorls"))


def _different(tree, other, code):
    tl.fail(code, "the trees differ in structure: {} stands where {} is", other, tree)


def matching_children(tree, node, other, code="invalid-argument"):
    """The children of `other`, which must be a node of the same form."""
    twin = node_of(other)
    if twin is None and is_opaque(other):
        return tl.map_items(lambda child: tl.unknown(), node.children)
    if twin is None or tl.certainly(type(tree).__name__ != type(other).__name__) and not (
        isinstance(tree, dict) and isinstance(other, dict)
    ):
        _different(tree, other, code)
    if tl.certainly(len(twin.children) != len(node.children)):
        _different(tree, other, code)
    if tl.certainly(isinstance(tree, dict)) and tl.is_constant((node.names, twin.names)):
        if sorted(node.names) != sorted(twin.names):
            tl.fail(code, "the trees differ in their keys: {} and {}", node.names, twin.names)
        return tuple([other[name] for name in node.names])
    return twin.children


def walk(function, tree, rest=(), is_leaf=None, code="invalid-argument"):
    """Maps the leaves, opaque ones included. `rest` holds trees that go along."""
    node = None if is_leaf is not None and not tl.is_unknown(tree) and is_leaf(tree) else node_of(tree)
    if node is None:
        return function(tree, *rest)
    if not rest:
        return node.build(tl.map_items(lambda child: walk(function, child, (), is_leaf), node.children))
    others = [matching_children(tree, node, other, code) for other in rest]
    rows = zip(node.children, *others)
    return node.build(tl.map_items(lambda row: walk(function, row[0], row[1:], is_leaf, code), rows))


def leaves_of(tree, is_leaf=None):
    if tl.is_unknown(tree):
        return tl.some_items(tl.unknown())
    if is_leaf is not None and is_leaf(tree):
        return (tree,)
    node = node_of(tree)
    if node is None:
        return tl.some_items(tl.unknown()) if is_opaque(tree) else (tree,)
    return tuple([leaf for child in node.children for leaf in leaves_of(child, is_leaf)])


def with_prefix(function, prefix, tree, is_setting):
    """Maps `function(leaf, setting)`, where one setting of the prefix tree serves a whole branch."""
    if tl.is_unknown(prefix):
        return walk(lambda leaf: tl.unknown(), tree)
    return walk(lambda setting, branch: walk(lambda leaf: function(leaf, setting), branch), prefix, (tree,), is_setting)
