import _inert

print = callback = breakpoint = visualize_array_sharding = inspect_array_sharding = _inert.nothing
