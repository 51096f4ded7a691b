"""Assertions on shapes are checked and learned from. The others change nothing."""

import dataclasses

import _inert
import tensorls as tl
from jax._core import JAX as __framework__
from jax.tree_util import register_dataclass
from tensorls.shapes import is_sequence

assert_type = assert_scalar = assert_scalar_positive = assert_scalar_non_negative = assert_scalar_in = _inert.nothing
assert_trees_all_close = assert_trees_all_equal = assert_trees_all_equal_shapes = assert_tree_all_finite = _inert.nothing
assert_trees_all_equal_structs = assert_trees_all_equal_dtypes = assert_equal = assert_size = _inert.nothing
assert_equal_shape_prefix = assert_equal_shape_suffix = assert_equal_rank = assert_is_broadcastable = _inert.nothing


def _replace(self, **changes):
    return dataclasses.replace(self, **changes)


def dataclass(cls=None, *, mappable_dataclass=True, **options):
    if cls is None:
        return lambda cls: dataclass(cls, **options)
    cls = dataclasses.dataclass(cls, **{**options, "kw_only": True} if mappable_dataclass else options)
    cls.replace = _replace
    cls.__getitem__ = lambda self, name: getattr(self, name)
    return register_dataclass(cls)


def assert_shape(inputs, expected_shapes, **options):
    if not tl.is_tensor(inputs) or not is_sequence(expected_shapes):
        return
    if tl.certainly(all(tl.map_items(lambda size: size is None or isinstance(size, int), expected_shapes))):
        wanted = tl.as_shape(expected_shapes, open=True)
        tl.require(tl.shape(inputs) == wanted, "failed-assertion", "expected the shape {}, but got {}", wanted, inputs)


def assert_rank(inputs, expected_ranks, **options):
    if tl.is_tensor(inputs) and tl.certainly(isinstance(expected_ranks, int)):
        tl.require(tl.rank(inputs) == expected_ranks, "failed-assertion", "expected rank {}, but got {}", expected_ranks, inputs)


def assert_equal_shape(inputs, *, dims=None, **options):
    if is_sequence(inputs) and dims is None:
        for other in inputs[1:]:
            if tl.is_tensor(other) and tl.is_tensor(inputs[0]):
                tl.require(tl.shape(other) == tl.shape(inputs[0]), "failed-assertion", "{} and {} differ in shape", inputs[0], other)


def assert_axis_dimension(tensor, axis, expected, **options):
    if tl.is_tensor(tensor):
        tl.require(tl.size(tensor, axis) == expected, "failed-assertion", "axis {} of {} should have size {}", axis, tensor, expected)
