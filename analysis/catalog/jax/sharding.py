import functools

import tensorls as tl
from tensorls.shapes import has_rank

from ._tracing import nested, reshaped
from ._transforms import as_tuple, named_axes
from ._trees import with_prefix


class PartitionSpec:
    def __init__(self, *partitions, **options):
        self._partitions = partitions

    def __iter__(self):
        return iter(self._partitions)

    def __getitem__(self, index):
        return self._partitions[index]

    def __len__(self):
        return len(self._partitions)

    def __eq__(self, other):
        return tl.some_bool()


class Mesh:
    def __init__(self, devices, axis_names, axis_types=None):
        self.devices, self.axis_names = devices, as_tuple(axis_names)
        is_known = tl.is_tensor(devices) and has_rank(devices)
        sizes = tl.shape(devices) if is_known else tl.map_items(lambda name: tl.some_size(), self.axis_names)
        self.shape = dict(zip(self.axis_names, sizes))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        return False


def make_mesh(axis_shapes, axis_names, axis_types=None, *, devices=None):
    mesh = Mesh(tl.unknown(), axis_names)
    mesh.shape = dict(zip(axis_names, axis_shapes))
    return mesh


def _resized(x, spec, sizes, resize):
    shape = tl.shape(x)
    for axis, names in enumerate(() if spec is None else spec):
        for name in as_tuple(names):
            shape = tl.with_size(shape, axis, resize(tl.size(shape, axis), sizes.setdefault(name, tl.some_size())))
    return shape


def _block(size, count):
    tl.require(size % count == 0, "shape-mismatch", "an axis of size {} cannot be split among {} devices", size, count)
    return size // count


def _is_spec(setting):
    return setting is None or isinstance(setting, PartitionSpec)


def shard_map(f=None, *, out_specs, in_specs=tl.unknown(), mesh=None, axis_names=(), check_vma=True):
    if f is None:
        return functools.partial(shard_map, out_specs=out_specs, in_specs=in_specs, mesh=mesh)

    @functools.wraps(f)
    @tl.forwards
    def call(*arguments):
        sizes = dict(mesh.shape) if tl.certainly(isinstance(mesh, Mesh)) else {}

        def split(leaf, spec):
            return leaf if spec is None else reshaped(leaf, lambda x: _resized(x, spec, sizes, _block), True)

        def join(leaf, spec):
            return reshaped(leaf, lambda x: _resized(x, spec, sizes, lambda size, count: size * count))

        with nested(traces=True):
            blocks = with_prefix(split, tuple(in_specs) if tl.certainly(isinstance(in_specs, list)) else in_specs, arguments, _is_spec)
            with named_axes(sizes):
                result = f(*blocks)
        return with_prefix(join, out_specs, result, _is_spec)

    return call
