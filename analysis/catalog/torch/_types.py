"""Sizes, devices and the other small types."""

import tensorls as tl
from tensorls.tracing import note_effect

from . import _dtypes
from ._core import TORCH


class Size(tuple):
    __module__ = "torch"
    __layout__ = "shape"

    def numel(self):
        return tl.numel(self)


# What other frameworks call a device, and slips. Extensions add device types, so no list of all is kept.
_MISNAMED_DEVICES = {"gpu": "cuda", "GPU": "cuda", "CUDA": "cuda", "CPU": "cpu", "cuda0": "cuda:0", "cuda1": "cuda:1"}


def _device_name(value):
    if tl.is_constant(value) and isinstance(value, str) and value.split(":")[0] in _MISNAMED_DEVICES:
        tl.fail("invalid-argument", "there is no device '{}'; use '{}'", value, _MISNAMED_DEVICES[value.split(":")[0]])
    if isinstance(value, int) and not tl.is_unknown(value):
        return f"cuda:{value}"
    return tl.device(value)


def _device_part(name, part):
    if not tl.is_constant(name):
        return tl.some_str() if part == 0 else tl.unknown()
    parts = name.split(":")
    if part == 0:
        return parts[0]
    if len(parts) == 2:
        return int(parts[1])
    return None if name in ("cpu", "meta") else tl.unknown()


class device:
    __module__ = "torch"

    @tl.forwards
    @tl.aliases(device="type")
    def __init__(self, type, index=None):
        self.__device__ = _device_name(type if index is None else f"{type}:{index}")

    @property
    def type(self):
        return _device_part(self.__device__, 0)

    @property
    def index(self):
        return _device_part(self.__device__, 1)

    def __eq__(self, other):
        if tl.is_unknown(other):
            return tl.some_bool()
        if not isinstance(other, device) or self.type != other.type:
            return False
        return self.type in ("cpu", "meta") or tl.some_bool()

    def __ne__(self, other):
        return not self == other

    def __hash__(self):
        return tl.some_int()

    def __str__(self):
        return tl.some_str() if tl.is_unknown(self.__device__) else self.__device__

    def __enter__(self):
        self._previous = TORCH.default_device
        TORCH.default_device = self.__device__
        return self

    def __exit__(self, *exception):
        TORCH.default_device = self._previous


class memory_format:
    __module__ = "torch"


contiguous_format = memory_format()
preserve_format = memory_format()
channels_last = memory_format()
channels_last_3d = memory_format()


class layout:
    __module__ = "torch"


strided = layout()
sparse_coo = layout()
sparse_csr = layout()


class finfo:
    __module__ = "torch"

    def __init__(self, type=None):
        self.min, self.max, self.eps = tl.some_float(), tl.some_float(), tl.some_float()
        self.tiny = self.smallest_normal = tl.some_float()
        self.resolution, self.bits = tl.some_float(), tl.some_size()


class iinfo:
    __module__ = "torch"

    def __init__(self, type):
        self.min, self.max, self.bits = tl.some_int(), tl.some_size(), tl.some_size()


class Generator:
    __module__ = "torch"

    @tl.forwards
    def __init__(self, device="cpu"):
        self._device = device
        note_effect("generator")

    @property
    def device(self):
        return device(self._device)

    def manual_seed(self, seed):
        return self

    def seed(self):
        return tl.some_size()

    initial_seed = seed


default_generator = Generator()


def manual_seed(seed):
    note_effect("seed")
    return default_generator


def seed():
    return tl.some_size()


initial_seed = seed


def result_type(tensor1, tensor2):
    return _dtypes._named(tl.promote(TORCH, tensor1, tensor2))


def promote_types(type1, type2):
    return result_type(type1, type2)


def is_tensor(obj):
    return isinstance(obj, TORCH.tensor)


def _has_kind(input, kind):
    own = tl.dtype_kind(input)
    return bool(own == kind)


def is_floating_point(input):
    return _has_kind(input, "float")


def is_complex(input):
    return _has_kind(input, "complex")


def numel(input):
    return tl.numel(input) if TORCH.capture is None else TORCH.capture.size(tl.numel(input))


inf = float("inf")
nan = float("nan")
pi = 3.141592653589793
e = 2.718281828459045
newaxis = None
