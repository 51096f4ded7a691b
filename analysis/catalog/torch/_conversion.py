"""Tensors as other dtypes, on other devices, and as Python or NumPy values."""

import tensorls as tl
from tensorls.storage import shared

from . import _creation, _dtypes, _types
from ._core import TORCH, is_recorded, same, tensor, warn_discarded

_LEGACY_NAMES = {
    "FloatTensor": "float32",
    "DoubleTensor": "float64",
    "HalfTensor": "float16",
    "BFloat16Tensor": "bfloat16",
    "LongTensor": "int64",
    "IntTensor": "int32",
    "ShortTensor": "int16",
    "CharTensor": "int8",
    "ByteTensor": "uint8",
    "BoolTensor": "bool",
}


class _LegacyType(type):
    def __instancecheck__(cls, value):
        if tl.is_unknown(value):
            return tl.some_bool()
        if not isinstance(value, TORCH.tensor):
            return False
        return bool(tl.dtype(value) == cls._dtype and value.device.type == cls._device)


def _legacy_type(name, on="cpu"):
    class TypedTensor(metaclass=_LegacyType):
        _dtype = _LEGACY_NAMES[name]
        _device = on
        dtype = _dtypes._named(_dtype)

        @tl.forwards
        def __new__(cls, *arguments, size=None, device=None):
            return _creation._legacy(arguments if size is None else tuple(size), cls._dtype, on)

    return TypedTensor


FloatTensor = _legacy_type("FloatTensor")
DoubleTensor = _legacy_type("DoubleTensor")
HalfTensor = _legacy_type("HalfTensor")
BFloat16Tensor = _legacy_type("BFloat16Tensor")
LongTensor = _legacy_type("LongTensor")
IntTensor = _legacy_type("IntTensor")
ShortTensor = _legacy_type("ShortTensor")
CharTensor = _legacy_type("CharTensor")
ByteTensor = _legacy_type("ByteTensor")
BoolTensor = _legacy_type("BoolTensor")


def _legacy_fields(kind):
    """The dtype and device that `torch.FloatTensor` or its name stands for."""
    if tl.is_constant(kind) and isinstance(kind, str):
        return _LEGACY_NAMES.get(kind.split(".")[-1], tl.unknown()), "cuda" if ".cuda." in kind else "cpu"
    if tl.certainly(isinstance(kind, _LegacyType)):
        return kind._dtype, kind._device
    return tl.unknown(), tl.unknown()


@tl.forwards
def _kind(device):
    return device.split(":")[0] if tl.is_constant(device) else tl.unknown()


@tl.forwards
def _converted(input, dtype, device):
    """The tensor itself if nothing changes, and otherwise a copy."""
    if tl.certainly(dtype == tl.dtype(input)) and tl.certainly(device == tl.device(input)):
        return input
    requires_grad = TORCH.grad_enabled and tl.field(input, "requires_grad")
    contents = tl.field(input, "contents")
    copy = tl.like(
        input, cls=TORCH.tensor, dtype=dtype, device=device, requires_grad=requires_grad, contents=contents
    )
    if input._is_leaf and tl.certainly(dtype != tl.dtype(input) or _kind(device) != _kind(tl.device(input))):
        copy._is_computed = True
    return copy


def _in_format(input, memory_format):
    if memory_format is None or memory_format is _types.preserve_format:
        return input
    if memory_format is _types.channels_last:
        tl.require_rank(input, 4, 4, "a tensor in channels_last format")
    return tl.like(input, contiguous=None)


@tl.forwards
def _to(
    self,
    *targets,
    device=None,
    dtype=None,
    non_blocking=False,
    copy=False,
    memory_format=None,
    tensor=None,
    other=None,
):
    for target in targets[:2]:
        if tl.is_unknown(target):
            if device is None and dtype is None:
                device = target
                dtype = target if len(targets) == 1 else None
            elif dtype is None:
                dtype = target
        elif isinstance(target, TORCH.tensor):
            device = dtype = target
        elif isinstance(target, (_dtypes.dtype, type)):
            dtype = target
        elif target is not None and not isinstance(target, bool):
            device = _types.device(target)
    if tensor is not None or other is not None:
        device = dtype = other if tensor is None else tensor
    if tl.result_is_discarded():
        warn_discarded()
    moved = _converted(
        self, tl.dtype(self if dtype is None else dtype), tl.device(self if device is None else device)
    )
    return _in_format(moved if copy is False else clone(moved), memory_format)


def _cast(dtype):
    def method(self, memory_format=None):
        if tl.result_is_discarded():
            warn_discarded()
        return _in_format(_converted(self, dtype, tl.device(self)), memory_format)

    return method


def _mover(kind):
    def method(self, device=None, non_blocking=False, memory_format=None):
        if tl.result_is_discarded():
            warn_discarded()
        target = kind if device is None else tl.device(_types.device(device))
        return _in_format(_converted(self, tl.dtype(self), target), memory_format)

    return method


@tl.aliases(tensor="other")
def _type_as(self, other):
    if tl.result_is_discarded():
        warn_discarded()
    return _converted(self, tl.dtype(tensor(other)), tl.device(other))


def _type(self, dtype=None, non_blocking=False, **options):
    if dtype is None:
        return tl.some_str()
    if tl.result_is_discarded():
        warn_discarded()
    if tl.certainly(isinstance(dtype, _dtypes.dtype)):
        return _converted(self, tl.dtype(dtype), tl.device(self))
    return _converted(self, *_legacy_fields(dtype))


def clone(input, *, memory_format=None):
    copy = tl.update(same(input), contents=tl.field(input, "contents"), note=tl.field(input, "note"))
    return _in_format(copy, memory_format)


def _contiguous(self, memory_format=None):
    if memory_format is not None and memory_format is not _types.contiguous_format:
        return _in_format(self, memory_format)
    if tl.certainly(tl.field(self, "contiguous")):
        return self
    # A tensor that is contiguous already keeps the strides of its axes of size 1, and so its memory format.
    return tl.like(self, cls=TORCH.tensor, contiguous=not tl.certainly(1 in tl.shape(self)))


def detach(input):
    return shared(tl.like(tensor(input), cls=TORCH.tensor, requires_grad=False), input)


def _element(input):
    """Any one element, as a Python number."""
    kind = tl.dtype_kind(input)
    if tl.is_unknown(kind):
        return tl.unknown()
    if kind == "float":
        return tl.some_float()
    if kind == "int":
        return tl.some_int()
    return tl.some_bool() if kind == "bool" else tl.some_complex()


def _item(self):
    number = _only_element(self)
    return number if TORCH.capture is None else TORCH.capture.read(self, number)


def _only_element(self):
    if tl.certainly(tl.numel(self) != 1):
        tl.fail("shape-mismatch", "only a tensor of one element converts to a number, but this is {}", self)
    contents = tl.field(self, "contents")
    if contents is None:
        return _element(self)
    return contents[0] if isinstance(contents, tuple) else contents


def _truth(self):
    if tl.certainly(tl.numel(self) != 1):
        tl.fail("ambiguous-truth", "{} is neither true nor false; use .any(), .all() or `is not None`", self)
    if TORCH.capture is not None:
        TORCH.capture.tested(self)
    return tl.some_bool() if tl.field(self, "contents") is None else bool(_only_element(self))


def _as_number(convert):
    def method(self):
        if TORCH.capture is None:
            return convert(_only_element(self))
        TORCH.capture.converts(self)
        return convert(_item(self))

    return method


def _nested_lists(input, shape):
    if shape == ():
        return _element(input)
    if len(shape) <= 2 and tl.certainly(shape[0] <= 8):
        return [_nested_lists(input, shape[1:]) for _ in range(shape[0])]
    return list(tl.some_items(_nested_lists(input, shape[1:]), shape[0]))


def _tolist(self):
    if TORCH.capture is not None and tl.certainly(tl.dtype_kind(self) != "int"):
        TORCH.capture.effect("tolist")
    elif TORCH.capture is not None and tl.certainly(tl.rank(self) == 1 and tl.numel(self) <= 8):
        return [_item(element) for element in tl.unstack(TORCH, self)]
    shape, contents = tl.shape(self), tl.field(self, "contents")
    if not tl.is_exact(shape):
        return tl.unknown()
    if TORCH.capture is not None and shape != ():
        TORCH.capture.iterated(self)
    if contents is not None:
        if len(shape) > 1:
            return [_tolist(row) for row in tl.unstack(TORCH, self)]
        return list(contents) if len(shape) == 1 else contents
    return _nested_lists(self, shape)


def _numpy(self, *, force=False):
    from numpy._core import NUMPY

    if TORCH.capture is not None:
        TORCH.capture.exposes(self)
    if force is False:
        if is_recorded(self):
            tl.fail(
                "autograd-misuse",
                "{} requires grad, so it cannot become a NumPy array; call .detach() first",
                self,
            )
        if tl.is_constant(tl.device(self)) and not tl.device(self).startswith("cpu"):
            tl.fail(
                "device-mismatch",
                "{} is on {}, so it cannot become a NumPy array; call .cpu() first",
                self,
                tl.device(self),
            )
    if tl.certainly(tl.dtype(self) == "bfloat16"):
        tl.fail("dtype-mismatch", "NumPy has no {}; call .float() first", tl.dtype(self))
    return shared(NUMPY.new(tl.shape(self), tl.dtype(self)), self)
