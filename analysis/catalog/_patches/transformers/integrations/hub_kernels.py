"""A kernel from the hub computes what the code that it replaces does."""

import _inert

use_kernel_forward_from_hub = use_kernel_func_from_hub = use_kernelized_func = _inert.decorator_factory
use_kernel_func_from_hub_with_fallback = _inert.decorator_factory
