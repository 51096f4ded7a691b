"""tf.data. A dataset is one symbolic element, and runs of elements in which its open sizes have values."""

import _inert
import tensorls as tl
from tensorls.shapes import any_shape

from . import _arrays, nest
from ._autograph import join_graph
from ._core import MODE, convert, dtype_of, is_own, new
from ._function import concrete, mode, traced
from ._shapes import opened
from ._specs import TensorSpec, placeholder

AUTOTUNE = INFINITE_CARDINALITY = -1
UNKNOWN_CARDINALITY = -2


def _element(value):
    """Tuples and dicts are structure, while a list is the data of one tensor."""
    if tl.is_unknown(value) or value is None:
        return value
    if isinstance(value, dict):
        return {key: _element(part) for key, part in value.items()}
    if isinstance(value, tuple) and nest.is_nested(value):
        parts = tl.map_items(_element, value)
        return type(value)(*parts) if hasattr(value, "_fields") else parts
    if tl.is_tensor(value) or isinstance(value, (list, range, int, float, str, bytes)):
        return tl.like(convert(value), traced=True, contents=None, note=None)
    return tl.unknown()


def _reshaped(element, change):
    return nest._map(lambda x: tl.like(x, shape=change(tl.shape(x))) if tl.is_tensor(x) else x, element)


def _apply(function, element):
    if tl.is_unknown(element):
        return tl.unknown()
    with mode(True):
        return function(*element) if type(element) is tuple else function(element)


def _transformation(function):
    @tl.forwards
    def method(self, *args, **kwargs):
        if tl.result_is_discarded():
            tl.warn("discarded-result", "this gives a new dataset and leaves the old one as it is; assign the result")
        return function(self, *args, **kwargs)

    return method


class _Iterator:
    def __init__(self, items):
        self._items = items

    def __iter__(self):
        return tl.generator(self._items)

    def __next__(self):
        return self._items[tl.some_size()]

    next = get_next = __next__


class Dataset:
    def __init__(self, element=None, runs=None):
        """Each run is a count, open sizes and their values."""
        self._element = tl.unknown() if element is None else element
        self._runs = ((tl.some_size(), (), ()),) if runs is None else runs

    def _count(self):
        return sum([run[0] for run in self._runs])

    def _some(self, count=None):
        """Any selection of the elements."""
        if len(self._runs) == 1:
            return Dataset(self._element, ((tl.some_size() if count is None else count,) + self._runs[0][1:],))
        return Dataset(self._element, ((tl.some_size() if count is None else count, (), ()),))

    def _items(self):
        if tl.certainly(MODE.graph):
            return tl.some_items(self._element, tl.some_size())
        items = ()
        for count, symbols, sizes in self._runs:
            item = concrete(self._element, symbols, sizes)
            items += (item,) if tl.certainly(count == 1) else tl.some_items(item, count)
        return items

    def __iter__(self):
        join_graph()
        return tl.generator(self._items())

    def __len__(self):
        return self._count()

    def __bool__(self):
        return True

    def __class_getitem__(cls, item):
        return cls

    def as_numpy_iterator(self):
        return _Iterator(tl.map_items(lambda item: nest.map_structure(lambda x: x.numpy(), item), self._items()))

    def cardinality(self):
        return new((), "int64")

    def get_single_element(self, name=None):
        return self._items()[0]

    @property
    def element_spec(self):
        return nest.map_structure(lambda x: TensorSpec.from_tensor(x) if tl.is_tensor(x) else tl.unknown(), self._element)

    @staticmethod
    def from_tensors(tensors, name=None):
        return Dataset(_element(tensors), ((1, (), ()),))

    @staticmethod
    def from_tensor_slices(tensors, name=None):
        whole, count = _element(tensors), tl.some_size()
        for x in nest.flatten(whole):
            if tl.is_tensor(x):
                count = tl.same_size(tl.require_rank(x, 1, None, "a sliced tensor")[0], count,
                                     "the tensors must have equally many rows, but have {} and {}")
        return Dataset(_reshaped(whole, lambda shape: shape[1:]), ((count, (), ()),))

    @staticmethod
    def from_generator(generator, output_types=None, output_shapes=None, args=None, output_signature=None, name=None):
        return Dataset(None if output_signature is None else nest.map_structure(placeholder, output_signature))

    @staticmethod
    def range(*args, output_type="int64", name=None):
        count = tl.size(_arrays.range(*args), 0)
        return Dataset(traced(new((), dtype_of(output_type))), ((count, (), ()),))

    @staticmethod
    def counter(start=0, step=1, dtype="int64", name=None):
        return Dataset(traced(new((), dtype_of(dtype))))

    @staticmethod
    def list_files(file_pattern, shuffle=None, seed=None, name=None):
        return Dataset(traced(new((), "string")))

    @staticmethod
    def zip(*args, datasets=None, name=None):
        datasets = datasets if datasets is not None else args[0] if len(args) == 1 else args
        parts = nest.flatten(datasets)
        if not tl.is_exact(parts) or not all([not tl.is_unknown(part) and isinstance(part, Dataset) for part in parts]):
            return Dataset()
        element = nest._map(lambda part: part._element, datasets)
        if not all([tl.certainly([run[0] for run in part._runs] == [run[0] for run in parts[0]._runs]) for part in parts]):
            return Dataset(element)
        runs = [(group[0][0], sum([run[1] for run in group], ()), sum([run[2] for run in group], ()))
                for group in zip(*[part._runs for part in parts])]
        return Dataset(element, tuple(runs))

    @_transformation
    def map(self, map_func, num_parallel_calls=None, deterministic=None, synchronous=None, use_unbounded_threadpool=False,
            name=None):
        result = _apply(map_func, self._element)
        is_list = not tl.is_unknown(result) and isinstance(result, list)
        return Dataset(_element(tuple(result) if is_list else result), self._runs)

    @_transformation
    def filter(self, predicate, name=None):
        _apply(predicate, self._element)
        return self._some()

    take_while = filter

    @_transformation
    def flat_map(self, map_func, *arguments, **options):
        inner = _apply(map_func, self._element)
        return inner._some() if not tl.is_unknown(inner) and isinstance(inner, Dataset) else Dataset()

    interleave = flat_map

    @_transformation
    def batch(self, batch_size, drop_remainder=False, num_parallel_calls=None, deterministic=None, name=None):
        size, count = tl.as_int(batch_size), self._count()
        _, symbols, sizes = self._some()._runs[0]
        if drop_remainder:
            return Dataset(_reshaped(self._element, lambda shape: (size,) + shape), ((count // size, symbols, sizes),))
        rows = tl.open_size("batch")
        element = _reshaped(self._element, lambda shape: (rows,) + shape)
        if not tl.is_constant((count, size)):
            return Dataset(element, (((count + size - 1) // size, symbols, sizes),))
        runs = [(times, symbols + (rows,), sizes + (length,))
                for times, length in ((count // size, size), (1, count % size)) if times and length]
        return Dataset(element, tuple(runs) or ((0, (), ()),))

    @_transformation
    def padded_batch(self, batch_size, padded_shapes=None, padding_values=None, drop_remainder=False, name=None):
        if padded_shapes is not None:
            return Dataset(_reshaped(self._element, lambda shape: any_shape()))
        return Dataset(self._element, ((self._count(), (), ()),)).batch(batch_size, drop_remainder)

    @_transformation
    def window(self, size, shift=None, stride=1, drop_remainder=False, name=None):
        count = tl.as_int(size) if drop_remainder else tl.some_size()
        return Dataset(nest.map_structure(lambda x: Dataset(x, ((count, (), ()),)), self._element))

    @_transformation
    def unbatch(self, name=None):
        return Dataset(_reshaped(self._element, lambda shape: shape[1:]))

    @_transformation
    def enumerate(self, start=0, name=None):
        return Dataset((traced(new((), "int64")), self._element), self._runs)

    @_transformation
    def take(self, count, name=None):
        count = tl.as_int(count)
        if tl.certainly(0 <= count <= self._runs[0][0]):
            return Dataset(self._element, ((count,) + self._runs[0][1:],))
        if tl.certainly(count < 0 or count >= self._count()):
            return Dataset(self._element, self._runs)
        return self._some()

    @_transformation
    def skip(self, count, name=None):
        count = tl.as_int(count)
        if tl.certainly(0 <= count < self._runs[0][0]):
            return Dataset(self._element, ((self._runs[0][0] - count,) + self._runs[0][1:],) + self._runs[1:])
        return self._some()

    @_transformation
    def repeat(self, count=None, name=None):
        return self._some(self._count() * count if count is not None and tl.certainly(count >= 0) else None)

    @_transformation
    def shuffle(self, buffer_size, seed=None, reshuffle_each_iteration=True, name=None):
        return self._some(self._count())

    @_transformation
    def cache(self, filename="", name=None):
        return Dataset(self._element, self._runs)

    @_transformation
    def prefetch(self, buffer_size, name=None):
        return Dataset(self._element, self._runs)

    def with_options(self, options, name=None):
        return self

    def shard(self, num_shards, index, name=None):
        return self._some()

    def ignore_errors(self, log_warning=False, name=None):
        return self._some()

    def concatenate(self, dataset, name=None):
        from ._control import _merged

        if tl.is_unknown(dataset) or tl.is_unknown(dataset._element):
            return Dataset()
        with mode(True):
            element = nest.map_structure(_merged, self._element, dataset._element)
        return Dataset(element, ((self._count() + dataset._count(), (), ()),))

    def apply(self, transformation_func):
        return transformation_func(self)

    def reduce(self, initial_state, reduce_func, name=None):
        with mode(True):
            result = _element(reduce_func(_element(initial_state), self._element))
        return concrete(result)


def TextLineDataset(filenames, *arguments, **options):
    return Dataset(traced(new((), "string")))


TFRecordDataset = TextLineDataset
