"""The frameworks that a run has imported, and the device that they use."""

from __future__ import annotations

import os
import re
import sys
import threading
from collections.abc import Collection
from typing import Any

from . import system
from .for_jax import Jax
from .for_numpy import NumPy
from .for_paddle import Paddle
from .for_tensorflow import TensorFlow
from .for_torch import Torch
from .framework import Framework, Parameter, Tensor, is_instance
from .words import exception_text, one_line

KINDS: dict[str, type[Framework]] = {
    "torch": Torch,
    "jax": Jax,
    "tensorflow": TensorFlow,
    "paddle": Paddle,
    "numpy": NumPy,
}
_NAMED = re.compile(rf"^\s*(?:from|import)\b.*?\b({'|'.join(KINDS)})\b", re.MULTILINE)
# Calls that are refused or ignored once a framework has started.
_CONFIGURES = re.compile(
    r"set_(?:visible_devices|memory_growth|\w+_device_configuration|\w+_parallelism_threads|n_cpu_devices)"
    r"|set_(?:num_interop_threads|host_device_count|platform)|jax_(?:platform|num_cpu_devices)"
    r"|distributed\.initialize|distribute\.\w*Strategy|os\.fork|multiprocessing"
)


def set_environment(device: str, scratch: str) -> None:
    os.environ.update(PYTORCH_JIT="0", TORCHDYNAMO_DISABLE="1", PYTHONBREAKPOINT="0", MPLBACKEND="Agg")
    # By default these two take nearly all of a GPU's memory.
    os.environ.update(XLA_PYTHON_CLIENT_PREALLOCATE="false", TF_FORCE_GPU_ALLOW_GROWTH="true")
    # XLA logs a false error for each program that it reads back. Real failures are exceptions.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    if "JAX_COMPILATION_CACHE_DIR" not in os.environ:
        # JAX compiles every operation, which takes far longer than reading it back.
        os.environ.update(JAX_COMPILATION_CACHE_DIR=scratch, JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS="0")
    if device == "cpu":
        os.environ.update(CUDA_VISIBLE_DEVICES="-1", JAX_PLATFORMS="cpu")


def fork_is_safe() -> bool:
    started = (kind(sys.modules[name]).has_started() for name, kind in KINDS.items() if name in sys.modules)
    return system.fork_is_safe() and threading.active_count() == 1 and not any(started)


class Frameworks:
    def __init__(self, choice: str) -> None:
        self._choice = choice
        # With `auto`, code runs as written until something is invented for it.
        self._device = None if choice == "auto" else "cuda:0" if choice == "cuda" else choice
        self._loaded: dict[str, Framework] = {}
        self._problems: dict[str, str] = {}
        self._named: set[str] = set()
        self._started_ahead = False
        self._is_configured_by_code = False
        for name in KINDS.keys() & sys.modules.keys():
            self.adopt(name)

    def adopt(self, name: str) -> None:
        self._loaded[name] = framework = KINDS[name](sys.modules[name])
        framework.configure()
        self._apply_device(name)

    def start(self, devices: dict[str, str]) -> None:
        for name in self._loaded.keys() & devices.keys():
            self._loaded[name].start(devices[name])
            self._started_ahead |= self._loaded[name].has_devices

    def to_start(self, device: str) -> dict[str, str]:
        """Code that names none uses one through a library, such as Keras."""
        names = (self._named - {"numpy"}) or self._loaded
        return {} if self._is_configured_by_code else dict.fromkeys(names, device)

    def accept_source(self, text: str) -> bool:
        """False if the code needs a framework that has not started."""
        self._named.update(_NAMED.findall(text))
        self._is_configured_by_code |= bool(_CONFIGURES.search(text))
        return not (self._is_configured_by_code and self._started_ahead)

    def _apply_device(self, name: str) -> None:
        framework = self._loaded[name]
        if self._device in (None, "cpu") or not framework.has_devices:
            return
        try:
            present = framework.accelerators()
            if self._device in present:
                framework.use(self._device)
                return
            reason = f"sees only {', '.join(['cpu', *present])}"
        except Exception as error:
            reason = f"says: {one_line(exception_text(error))}"
        self._problems[name] = f"{framework.title} {framework.module.__version__} {reason}"

    def device_problem(self, is_final: bool) -> str | None:
        """A framework that only some library imported may lack the device, if another has it."""
        if self._choice in ("auto", "cpu"):
            return None
        problems = [problem for name, problem in self._problems.items() if name in self._named]
        if is_final and not any(
            each.has_devices and name not in self._problems for name, each in self._loaded.items()
        ):
            problems = list(self._problems.values())
            if not problems and self._device not in system.accelerators():
                problems = ["this machine does not have it"]
        if not problems:
            return None
        remedy = "Choose another device or Python, or a launcher that reaches a machine with one."
        return f"The device {self._choice} is not available: {problems[0]}. {remedy}"

    def claim_device(self) -> str:
        if self._device is None:
            named = [each for name, each in self._loaded.items() if name in self._named and each.has_devices]
            present = (device for each in named or self._loaded.values() for device in each.accelerators())
            self._device = next(present, "cpu")
            for name in self._loaded:
                self._apply_device(name)
        return self._device

    def device_used(self, of_values: Collection[str]) -> str:
        accelerators = sorted(device for device in of_values if device not in ("cpu", "meta"))
        return accelerators[0] if accelerators else "cpu" if of_values else self._device or "cpu"

    def place(self, value: Any) -> Any:
        device = self.claim_device()
        for name, framework in self._loaded.items():
            if name not in self._problems:
                value = framework.place(value, device)
        return value

    def wait(self) -> None:
        for framework in self._loaded.values():
            framework.wait()

    def peak_gpu_bytes(self) -> int | None:
        return sum(each.peak_gpu_bytes() or 0 for each in self._loaded.values()) or None

    def tensor(self, value: Any) -> Tensor | None:
        if type(value).__module__ == "builtins":
            return None
        if is_instance(value, "keras", "Variable"):
            value = value.value
        return next(filter(None, (each.tensor(value) for each in self._loaded.values())), None)

    def parameters(self, value: Any) -> list[Parameter] | None:
        if is_instance(value, "keras", "layers", "Layer"):
            return [(getattr(each, "path", each.name), each, each.trainable) for each in value.weights]
        found = (each.parameters(value) for each in self._loaded.values())
        return next((parameters for parameters in found if parameters is not None), None)
