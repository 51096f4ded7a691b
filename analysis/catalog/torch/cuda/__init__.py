import tensorls as tl
from tensorls.tracing import with_effect
from torch._conversion import _legacy_type
from torch._plumbing import Inert, always_false, do_nothing, some_amount, undecided

manual_seed = manual_seed_all = with_effect("seed")
seed = seed_all = set_device = set_rng_state = set_rng_state_all = do_nothing
synchronize = empty_cache = ipc_collect = init = reset_peak_memory_stats = reset_max_memory_allocated = (
    do_nothing
)
memory_allocated = max_memory_allocated = memory_reserved = max_memory_reserved = some_amount
device_count = current_device = some_amount
is_bf16_supported = is_initialized = undecided
is_current_stream_capturing = always_false
device = device_of = stream = Inert


def is_available():
    return tl.fact("cuda is available")


def get_device_name(device=None):
    return tl.some_str()


def get_device_capability(device=None):
    return tl.some_size(), tl.some_size()


class OutOfMemoryError(RuntimeError):
    pass


FloatTensor = _legacy_type("FloatTensor", "cuda")
DoubleTensor = _legacy_type("DoubleTensor", "cuda")
HalfTensor = _legacy_type("HalfTensor", "cuda")
BFloat16Tensor = _legacy_type("BFloat16Tensor", "cuda")
LongTensor = _legacy_type("LongTensor", "cuda")
IntTensor = _legacy_type("IntTensor", "cuda")
ShortTensor = _legacy_type("ShortTensor", "cuda")
CharTensor = _legacy_type("CharTensor", "cuda")
ByteTensor = _legacy_type("ByteTensor", "cuda")
BoolTensor = _legacy_type("BoolTensor", "cuda")
