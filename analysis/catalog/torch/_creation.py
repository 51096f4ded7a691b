"""New tensors. `**options` keeps a union of devices whole, as one symbolic device."""

import math

import tensorls as tl
from tensorls.tracing import note_effect
from tensorls.draws import int_between, is_bounded

from . import _core, _types
from ._core import FLOAT, INEXACT, TORCH, create, finish, listed_ints, result


_MOST_CONTENTS = 64


def _note_generator(generator):
    if not tl.is_unknown(generator):
        note_effect("generator")


def _is_array(value):
    return tl.is_tensor(value) and not isinstance(value, TORCH.tensor)


@tl.forwards
def _from_data(data, dtype=None, device=None, requires_grad=False, pin_memory=False, names=None):
    if tl.certainly(isinstance(data, (list, tuple)) and len(data) > 0) and tl.certainly(isinstance(data[0], str)):
        tl.fail("invalid-argument", "a tensor cannot hold strings, such as {}; map them to numbers first", data[0])
    made = tl.nested(TORCH, data)
    if dtype is None:
        dtype = tl.dtype(made)
    if device is None and tl.is_unknown(data):
        device = tl.device(data)
    elif device is None and isinstance(data, TORCH.tensor):
        device = tl.device(data)
    copy = create(tl.shape(made), dtype=dtype, device=device, requires_grad=requires_grad)
    dense = not tl.is_unknown(data) and not tl.is_tensor(data)
    return tl.update(copy, contents=tl.field(made, "contents"), contiguous=dense)


def tensor(data, **options):
    if data is None or tl.certainly(isinstance(data, (str, dict, set))):
        tl.fail("invalid-argument", "a tensor cannot be made from {}", data)
    _require_forward_strides(data)
    return _from_data(data, **options)


@tl.forwards
def as_tensor(data, dtype=None, device=None):
    if isinstance(data, TORCH.tensor) and not tl.is_unknown(data):
        return data.to(device=device, dtype=dtype)
    made = tensor(data, dtype=dtype, device=device)
    return tl.update(made, requires_grad=tl.unknown()) if tl.is_unknown(data) else made


@tl.forwards
def asarray(obj, *, dtype=None, device=None, copy=None, requires_grad=None):
    return tl.like(as_tensor(obj, dtype, device), requires_grad=tl.unknown())


def _require_forward_strides(data):
    if tl.is_tensor(data) and tl.certainly(tl.read_slot(data, "_reversed_id", None) == id(data)):
        tl.fail("invalid-argument", "{} was reversed, and a tensor cannot have negative strides; call .copy() first", data)


def from_numpy(ndarray):
    if not _is_array(ndarray) and tl.certainly(isinstance(ndarray, (TORCH.tensor, list, tuple, int, float))):
        tl.fail("invalid-argument", "expected a NumPy array, but got {}", ndarray)
    _require_forward_strides(ndarray)
    return tl.tensor(TORCH.tensor, tl.shape(ndarray), tl.dtype(ndarray), device="cpu", contiguous=None)


def frombuffer(buffer, *, dtype, count=-1, offset=0, requires_grad=False):
    return create((count if count >= 0 else tl.some_size(),), dtype=dtype, device="cpu")


def zeros(*sizes, size=None, **options):
    return create(tl.as_shape(sizes if size is None else size), **options)


ones = empty = zeros


def rand(*sizes, size=None, generator=None, **options):
    if generator is not None:
        _note_generator(generator)
    made = create(tl.as_shape(sizes if size is None else size), **options)
    tl.require_dtype(made, INEXACT, "random reals")
    return made


randn = rand


def _sequence(size):
    return tl.as_shape(listed_ints(size, "the size"))


def full(size, fill_value, **options):
    return create(_sequence(size), tl.dtype(tl.nested(TORCH, _number(fill_value))), **options)


def scalar_tensor(s, **options):
    return create((), **options)


def empty_strided(size, stride, **options):
    return tl.update(zeros(size, **options), contiguous=None)


def empty_permuted(size, physical_layout, **options):
    made = zeros(size, **options)
    tl.permute(TORCH, made, physical_layout)
    return tl.update(made, contiguous=None)


@tl.forwards
def _like(input, shape, dtype=None, device=None, **options):
    return create(
        shape,
        dtype=tl.dtype(input) if dtype is None else dtype,
        device=tl.device(input) if device is None else device,
        **options,
    )


@tl.aliases(x="input", a="input")
def zeros_like(input, **options):
    input = _core.tensor(input)
    made = _like(input, tl.shape(input), **options)
    if "memory_format" in options:
        return made
    return tl.update(made, contiguous=tl.field(tl.elementwise(TORCH, "same", input), "layout"))


ones_like = empty_like = zeros_like


def rand_like(input, *, generator=None, **options):
    if generator is not None:
        _note_generator(generator)
    made = zeros_like(input, **options)
    tl.require_dtype(made, INEXACT, "random reals")
    return made


randn_like = rand_like


def full_like(input, fill_value, **options):
    return zeros_like(input, **options)


def randint_like(input, *bounds, low=0, high=None, generator=None, **options):
    return zeros_like(input, **options)


def randint(*arguments, low=0, high=None, size=None, generator=None, **options):
    if generator is not None:
        _note_generator(generator)
    if size is None:
        if tl.certainly(len(arguments) == 0):
            tl.fail("invalid-argument", "the size is missing")
        size, arguments = arguments[-1], arguments[:-1]
    drawn = create(_sequence(size), "int64", **options)
    if high is None and tl.is_exact(arguments) and arguments and tl.certainly(tl.dtype(drawn) == "int64"):
        bounds = (low, *arguments)[-2:]
        if TORCH.capture is None and is_bounded(*bounds):
            drawn._bounds = bounds
            return _drawn_item(drawn, bounds) if tl.certainly(tl.numel(drawn) == 1) else tl.update(drawn, note="drawn")
    return drawn


def _drawn_item(item, bounds):
    value = int_between(*bounds)
    return tl.like(item, contents=value if tl.rank(item) == 0 else (value,))


def randperm(n, *, generator=None, **options):
    if generator is not None:
        _note_generator(generator)
    return create(tl.as_shape((tl.as_int(n),)), "int64", **options)


def eye(n, m=None, **options):
    return create(tl.as_shape((tl.as_int(n), tl.as_int(n if m is None else m))), **options)


def _number(value):
    """The Python number that a bound stands for."""
    if not tl.is_tensor(value):
        return value
    kind = tl.dtype_kind(value)
    if tl.is_unknown(kind):
        return tl.as_int(tl.unknown()) if tl.inputs_invented() else kind
    if kind == "float":
        known = tl.field(value, "note") if _is_array(value) else tl.field(value, "contents")
        return known if isinstance(known, float) else tl.some_float()
    return tl.some_complex() if kind == "complex" else tl.as_int(value)


def _count(start, end, step):
    """How many numbers `arange` gives, and their default dtype."""
    bounds = (start, end, step)
    if tl.is_constant(bounds):
        tl.require(step != 0, "invalid-argument", "the step cannot be 0")
        tl.require(
            (end - start) * step >= 0,
            "invalid-argument",
            "a step of {} never leads from {} to {}",
            step,
            start,
            end,
        )
    if tl.certainly(isinstance(start, int) and isinstance(end, int) and isinstance(step, int)):
        return _int_count(start, end, step), "int64"
    floats = (
        tl.certainly(isinstance(start, float))
        or tl.certainly(isinstance(end, float))
        or tl.certainly(isinstance(step, float))
    )
    dtype = TORCH.default_float if floats else tl.unknown()
    if tl.is_constant(bounds):
        return math.ceil((end - start) / step), dtype
    if floats:
        if not _are_whole(start, end, step):
            return tl.some_size(), dtype
    elif not tl.inputs_invented():
        return tl.some_size(), dtype
    return _int_count(_whole(start), _whole(end), _whole(step)), dtype


def _is_whole(value):
    if tl.is_unknown(value):
        return tl.inputs_invented()
    return isinstance(value, int) or (tl.is_constant(value) and value == int(value))


def _are_whole(start, end, step):
    return _is_whole(start) and _is_whole(end) and _is_whole(step)


def _whole(value):
    return tl.as_int(value) if tl.is_unknown(value) else int(value)


def _int_count(start, end, step):
    if tl.certainly(step < 0):
        start, end, step = end, start, -step
    elif not tl.certainly(step >= 0) and not tl.inputs_invented():
        return tl.some_size()
    return end - start if tl.certainly(step == 1) else (end - start + step - 1) // step


def arange(start=0, end=None, step=1, **options):
    if end is None:
        start, end = 0, start
    start, end, step = _number(start), _number(end), _number(step)
    count, dtype = _count(start, end, step)
    made = create((count,), dtype, **options)
    if not tl.is_constant((start, end, step)):
        return made
    if not _are_whole(start, end, step):
        # For an integer dtype the bounds are truncated first.
        return tl.update(made, shape=(tl.some_size(),)) if tl.dtype(made) == "int64" else made
    if count <= _MOST_CONTENTS:
        return tl.update(made, contents=tuple(range(int(start), int(end), int(step))))
    return tl.update(made, note="positions") if start == 0 and step == 1 else made


def logspace(start, end, steps, base=10.0, **options):
    is_complex = False
    for bound in (start, end):
        if tl.is_tensor(bound):
            tl.require_rank(bound, 0, 0, "each end")
        is_complex = is_complex or tl.certainly(isinstance(_number(bound), complex))
    shape = tl.as_shape((tl.as_int(steps, "steps"),))
    return create(shape, TORCH.default_complex if is_complex else None, **options)


def linspace(start, end, steps, **options):
    made = logspace(start, end, steps, **options)
    if not tl.is_constant((start, end, steps)) or steps > _MOST_CONTENTS or tl.dtype_kind(made) != "float":
        return made
    return tl.update(made, contents=[start + (end - start) * i / max(steps - 1, 1) for i in range(steps)])


def tril_indices(row, col, offset=0, **options):
    from tensorls.shapes import triangle_count

    return create((2, triangle_count(row, col, offset)), "int64", **options)


def triu_indices(row, col, offset=0, **options):
    return tril_indices(col, row, -offset, **options)


def normal(mean=0.0, std=1.0, size=None, *, generator=None, **options):
    if generator is not None:
        _note_generator(generator)
    if size is not None:
        return create(tl.as_shape(size), **options)
    dtype = tl.require_dtype(mean if tl.is_tensor(mean) or tl.is_unknown(mean) else std, INEXACT)
    return finish(tl.elementwise(TORCH, dtype, mean, std), options.get("out"))


def bernoulli(input, p=None, *, generator=None, out=None):
    if generator is not None:
        _note_generator(generator)
    if p is None:
        tl.require_dtype(input, FLOAT, "the probabilities")
    return _core.same(input) if out is None else finish(tl.like(input, dtype=tl.dtype(out)), out)


def poisson(input, generator=None):
    return _core.same(input, FLOAT)


def multinomial(input, num_samples, replacement=False, *, generator=None, out=None):
    if generator is not None:
        _note_generator(generator)
    shape = tl.require_rank(_core.tensor(input), 1, 2, "the probabilities")
    tl.require_dtype(input, FLOAT, "the probabilities")
    count = tl.as_int(num_samples, "num_samples")
    if replacement is False and tl.certainly(count > tl.size(shape, -1)):
        tl.fail("shape-mismatch", "cannot draw {} of {} without replacement", count, tl.size(shape, -1))
    return finish(result(tl.with_size(shape, -1, count), "int64", input), out)


def _new_zeros(self, *sizes, size=None, **options):
    return _like(self, tl.as_shape(sizes if size is None else size), **options)


def _new_full(self, size, fill_value, **options):
    return _like(self, _sequence(size), **options)


def _new_empty_strided(self, size, stride, **options):
    return tl.update(_new_zeros(self, size, **options), contiguous=None)


@tl.forwards
def _new_tensor(self, data, *, dtype=None, device=None, **options):
    dtype = tl.dtype(self) if dtype is None else dtype
    return tensor(data, dtype=dtype, device=tl.device(self) if device is None else device, **options)


@tl.forwards
def _legacy(arguments, dtype, device):
    """What `torch.Tensor(...)` makes of sizes or of data."""
    if tl.certainly(len(arguments) == 0):
        return create((0,), dtype=dtype, device=device)
    first = arguments[0]
    if tl.certainly(len(arguments) > 1) or tl.certainly(isinstance(first, (int, _types.Size))):
        return create(tl.as_shape(arguments), dtype=dtype, device=device)
    if tl.is_unknown(first):
        return create(tl.as_shape(arguments), dtype=dtype, device=device)
    if _is_array(first) and tl.certainly(tl.rank(first) == 0):
        return create(tl.shape(tl.unknown()), dtype=dtype, device=device)
    if isinstance(first, TORCH.tensor):
        return tl.like(first, cls=TORCH.tensor)
    return tensor(first, dtype=dtype, device=device)


@tl.forwards
def _new(self, *arguments, size=None, device=None):
    return _legacy(
        arguments if size is None else tuple(size),
        tl.dtype(self),
        tl.device(self) if device is None else device,
    )
