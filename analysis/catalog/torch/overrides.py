from torch._plumbing import always_false

has_torch_function = has_torch_function_unary = has_torch_function_variadic = always_false
