"""Structures of tuples, lists and dicts."""

import tensorls as tl

from ._shapes import TensorShape


def is_nested(seq):
    if tl.is_unknown(seq):
        return tl.some_bool()
    return not tl.is_tensor(seq) and isinstance(seq, (tuple, list, dict)) and not isinstance(seq, TensorShape)


def _map(func, structure, *others):
    if tl.is_unknown(structure) or not is_nested(structure):
        return func(structure, *others)
    if isinstance(structure, dict):
        mapped = tl.clone(structure)
        for key in sorted(structure):
            mapped[key] = _map(func, structure[key], *[other[key] for other in others])
        return mapped
    items = tl.map_items(lambda group: _map(func, *group), zip(structure, *others)) if others else \
        tl.map_items(lambda part: _map(func, part), structure)
    if isinstance(structure, list):
        return list(items)
    return type(structure)(*items) if hasattr(structure, "_fields") else items


def map_structure(func, *structure, **options):
    return tl.unknown() if tl.is_unknown(structure[0]) else _map(func, *structure)


def flatten(structure, expand_composites=False):
    if tl.is_unknown(structure):
        return list(tl.some_items(tl.unknown()))
    if not is_nested(structure):
        return [structure]
    parts = [structure[key] for key in sorted(structure)] if isinstance(structure, dict) else structure
    return [leaf for part in parts for leaf in flatten(part)]


def pack_sequence_as(structure, flat_sequence, expand_composites=False):
    leaves = iter(flat_sequence)
    return map_structure(lambda _: next(leaves), structure)


assert_same_structure = tl.do_nothing
