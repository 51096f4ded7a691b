"""The configuration, and the context managers that change it for a while."""

import tensorls as tl
from tensorls.tracing import TRACE

from ._core import JAX


class Config:
    def update(self, name, value):
        if name == "jax_enable_x64":
            JAX.enable_x64(bool(value))
        elif name == "jax_disable_jit":
            JAX.jit_disabled = bool(value)

    @property
    def jax_enable_x64(self):
        return JAX.x64

    x64_enabled = jax_enable_x64


class _Setting:
    """A subclass gives `swap`, which sets the value and returns the one before."""

    def __init__(self, new_val=True, **options):
        self.value = options.get("disable", new_val)

    def __enter__(self):
        self.before = self.swap(self.value)

    def __exit__(self, *exception):
        self.swap(self.before)
        return False

    def __call__(self, function):
        @tl.forwards
        def call(*arguments, **keywords):
            with type(self)(self.value):
                return function(*arguments, **keywords)

        return call


class enable_x64(_Setting):
    def swap(self, value):
        before = JAX.x64
        JAX.enable_x64(value)
        return before


class disable_jit(_Setting):
    def swap(self, value):
        before, JAX.jit_disabled = JAX.jit_disabled, value
        return before


class ensure_compile_time_eval(_Setting):
    def swap(self, value):
        before, TRACE.staging = not TRACE.staging, not value
        return before
