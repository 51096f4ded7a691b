from torch._plumbing import always_false, unchanged

wrap = unchanged
is_fx_tracing = is_fx_symbolic_tracing = always_false
