import tensorls as tl


def tree_map(func, tree, *rests, is_leaf=None):
    def below(key):
        return tree_map(func, tree[key], *[rest[key] for rest in rests], is_leaf=is_leaf)

    if tl.is_unknown(tree):
        return tl.unknown()
    if is_leaf is not None and is_leaf(tree):
        return func(tree, *rests)
    if isinstance(tree, dict):
        mapped = tl.clone(tree)
        for key in list(tree):
            mapped[key] = below(key)
        return mapped
    if type(tree) is list or type(tree) is tuple:
        if not rests:
            return type(tree)(tl.map_items(lambda item: tree_map(func, item, is_leaf=is_leaf), tree))
        return type(tree)([below(i) for i in range(len(tree))])
    if isinstance(tree, tuple) and hasattr(tree, "_fields"):
        return type(tree)(*[below(i) for i in range(len(tree))])
    if hasattr(tree, "__dataclass_fields__"):
        return tl.unknown()
    return func(tree, *rests)
