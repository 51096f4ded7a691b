import _inert

time = perf_counter = monotonic = process_time = _inert.some_float
time_ns = perf_counter_ns = monotonic_ns = _inert.some_size
strftime = ctime = asctime = _inert.some_str
sleep = _inert.nothing
