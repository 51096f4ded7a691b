"""The hooks by which a framework adapts the shared functions, and the helpers that they use."""

import tensorls as tl
from tensorls.storage import forget_shared_contents
from tensorls.framework import Framework, complex_dtype

from .dtypes import dtype_name

# Kinds of dtype. Objects and dates support most operations.
NUMBER = "int float complex other"
ORDERED = "bool int float other"
INTEGRAL = "bool int other"

_ADDED_AXIS = "added axis"  # The note of a column that was made on purpose.


def is_integral(x):
    kind = tl.dtype_kind(x)
    return kind if tl.is_unknown(kind) else kind == "int" or kind == "bool"


def contents(x):
    """The ints in a small integer array, as a flat tuple, or None."""
    known = tl.field(x, "contents") if tl.is_tensor(x) else None
    if tl.is_unknown(known) or known is None:
        return None
    known = known if isinstance(known, tuple) else (known,)
    return known if tl.is_exact(known) else None


def number_in(x):
    """The Python number that a number or an array of rank 0 stands for, or None. A float is kept as the note."""
    if not tl.is_tensor(x):
        return x if not tl.is_unknown(x) and isinstance(x, (int, float)) else None
    if not tl.certainly(tl.rank(x) == 0):
        return None
    known = contents(x)
    if known is not None:
        return known[0]
    note = tl.field(x, "note")
    return note if tl.is_constant(note) and isinstance(note, float) else None


def holding(x, number):
    """The array `x` of rank 0, known to hold this number."""
    if number is not None and tl.certainly(tl.rank(x) == 0):
        if tl.certainly(tl.dtype(x) == "float64") and tl.is_constant(number):
            return tl.like(x, contents=None, note=float(number))
        if tl.certainly(tl.dtype(x) in ("int64", "int32")):
            return tl.like(x, contents=int(number), note=None)
    return x


def _lasting_note(x):
    """A number in the note does not survive a change of values, but a word about the axes does."""
    note = tl.field(x, "note")
    return note if tl.is_unknown(note) or tl.certainly(note == _ADDED_AXIS) else None


def overwritten(x):
    """Forgets the values of an array that is written in place."""
    if tl.is_tensor(x) and (tl.field(x, "contents") is not None or tl.field(x, "note") is not _lasting_note(x)):
        tl.update(x, contents=None, note=_lasting_note(x))
    if tl.is_tensor(x):
        forget_shared_contents(x)
    return x


class ArrayBase(Framework):
    def dtype_of(self, spec, default=None):
        """The dtype that an argument names. None gives the default."""
        return default if spec is None else dtype_name(spec)

    def accumulated(self, dtype):
        """The dtype of a sum."""
        if tl.is_unknown(dtype) or not is_integral(dtype):
            return dtype
        return "u" + self.default_int if dtype.startswith("u") else self.default_int

    def averaged(self, dtype):
        """The dtype of a mean or a quotient."""
        integral = is_integral(dtype)
        return integral if tl.is_unknown(integral) else self.default_float if integral else dtype

    def widened(self, *operands):
        """The dtype of statistics that NumPy computes in double precision."""
        return tl.promote(self, self.default_float, *operands)

    def complex_of(self, dtype):
        wide = complex_dtype(self.averaged(dtype))
        return "complex64" if tl.certainly(wide == "complex32") else wide

    def finish(self, value, out):
        """Handles `out=`."""
        return value

    def store(self, target, value):
        """Like `finish`, where the value may not be cast to a lower kind."""
        return self.finish(value, target)

    def wrap(self, value, source):
        """The result of a function that leaves another framework's tensor in that framework."""
        return value

    def read(self, values):
        """Is told of arguments whose elements are read at once, instead of being left to their own class."""

    def operand(self, value):
        return tl.operand(self, value)

    def operands(self, values):
        return tl.map_items(self.operand, values)

    @tl.forwards
    def new(self, shape, dtype, *inputs):
        return tl.result(self, shape, dtype, *inputs)

    def shaped(self, x, shape):
        """Elements of `x` in another shape."""
        return tl.like(x, shape=shape, note=_ADDED_AXIS if tl.certainly(tl.shape(shape)[-1:] == (1,)) else None)

    def retyped(self, x, dtype):
        """Other values in the shape of `x`."""
        return tl.like(x, dtype=dtype, contents=None, note=_lasting_note(x), weak=False)

    def rewritten(self, x):
        return tl.like(x, contents=None, note=_lasting_note(x))

    def index_arrays(self, shape, count, *inputs):
        """A tuple with one array of indices for each of `count` axes."""
        if not tl.is_constant(count):
            return tl.some_items(self.new(shape, self.default_int, *inputs), count)
        return tuple([self.new(shape, self.default_int, *inputs) for _ in range(count)])

    def data_size(self, size=None):
        """A size that depends on the data, unless the caller has fixed it."""
        return tl.some_size() if size is None else tl.as_int(size)
