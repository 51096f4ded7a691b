import _inert
import tensorls as tl
from tensorls.tracing import with_effect

time = perf_counter = monotonic = process_time = with_effect("clock", tl.some_float)
time_ns = perf_counter_ns = monotonic_ns = with_effect("clock", tl.some_size)
strftime = ctime = asctime = _inert.some_str
sleep = with_effect("clock")
