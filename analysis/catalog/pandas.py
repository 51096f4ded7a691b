"""The shapes of the arrays that tables give. Labels and dtypes are not followed.

A table can be changed in place in many ways, so its sizes are never taken to be constants, except for the number
of columns that a list selects.
"""

import numpy
import tensorls as tl
from numpy._core import NUMPY


def _rows():
    return tl.some_size("rows")


def _columns():
    return tl.some_size("columns")


class _Table:
    @property
    def values(self):
        return NUMPY.new(self.shape, tl.unknown())

    def to_numpy(self, dtype=None, *args, **options):
        return self.values if dtype is None else numpy.asarray(self.values, dtype=dtype)

    __array__ = to_numpy

    def __len__(self):
        return self.shape[0]

    @classmethod
    def _of(cls, *shape):
        table = tl.object_new(Series if len(shape) == 1 else DataFrame)
        table.shape = shape
        return table

    def _changed(self, shape, inplace=False):
        if not inplace:
            return self._of(*shape)
        self.shape = shape

    @tl.forwards
    def _same_shape(self, *args, inplace=False, **options):
        return self._changed(self.shape, inplace)

    @tl.forwards
    def _other_rows(self, *args, inplace=False, **options):
        return self._changed((_rows(),) + self.shape[1:], inplace)

    @tl.forwards
    def _other_shape(self, *args, inplace=False, **options):
        return self._changed((_rows(), _columns())[: len(self.shape)], inplace)

    astype = copy = fillna = ffill = bfill = replace = clip = round = abs = sort_values = sort_index = (
        _same_shape
    )
    head = tail = drop_duplicates = query = _other_rows
    drop = dropna = sample = _other_shape


class Series(_Table):
    @tl.forwards
    def __init__(self, *args, **options):
        self.shape = (_rows(),)

    map = _Table._same_shape

    def __getitem__(self, key):
        return tl.unknown()

    @tl.forwards
    def __setitem__(self, key, value):
        self.shape = (_rows(),)


class _Positions:
    def __init__(self, frame):
        self._frame = frame

    def __getitem__(self, key):
        rows, columns = key if tl.certainly(isinstance(key, tuple)) else (key, slice(None))
        sizes = [_selected(rows, self._frame.shape[0]), _selected(columns, self._frame.shape[1])]
        if any(tl.is_unknown(size) for size in sizes) or sizes == [None, None]:
            return tl.unknown()
        return _Table._of(*[size for size in sizes if size is not None])

    @tl.forwards
    def __setitem__(self, key, value):
        pass


def _selected(key, size):
    """How many a key selects; None if it removes the axis."""
    if tl.is_unknown(key):
        return key
    if isinstance(key, slice):
        return size if key.start is None and key.stop is None and key.step is None else tl.some_size()
    return None if isinstance(key, int) else tl.unknown()


class DataFrame(_Table):
    @tl.forwards
    def __init__(self, *args, **options):
        self.shape = (_rows(), _columns())

    @property
    def iloc(self):
        return _Positions(self)

    def __getitem__(self, key):
        if tl.certainly(isinstance(key, str)):
            return self._of(self.shape[0])
        if tl.certainly(isinstance(key, list) and len(key) > 0 and isinstance(key[0], str)):
            return self._of(self.shape[0], len(key))
        return tl.unknown()

    @tl.forwards
    def _other_columns(self, *args, **options):
        self.shape = (self.shape[0], _columns())
        return tl.unknown()

    __setitem__ = __delitem__ = insert = pop = eval = _other_columns
    reset_index = set_index = merge = join = assign = select_dtypes = _Table._other_shape

    @property
    def loc(self):
        # An assignment through it may add a row or a column.
        self.shape = (_rows(), _columns())
        return tl.unknown()

    at = loc


@tl.forwards
def read_csv(*args, chunksize=None, iterator=False, **options):
    return DataFrame() if chunksize is None and not iterator else tl.unknown()


read_table = read_parquet = read_feather = read_csv
