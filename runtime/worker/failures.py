"""An exception, as the answer reports it."""

from __future__ import annotations

import sys
import traceback

from .channel import Json
from .words import exception_text, one_line, shortened

_OUT_OF_MEMORY_TYPES = ("MemoryError", "OutOfMemoryError", "ResourceExhaustedError")
_OUT_OF_MEMORY_TEXTS = ("RESOURCE_EXHAUSTED", "can't allocate memory", "out of memory")
_PACKAGES = {"paddle": "paddlepaddle"} | {
    name: name for name in ("torch", "torchvision", "jax", "flax", "optax", "tensorflow", "keras", "numpy")
}
_MOST_FRAMES = 30


def _is_out_of_memory(error: BaseException, text: str) -> bool:
    if any(base.__name__ in _OUT_OF_MEMORY_TYPES for base in type(error).__mro__):
        return True
    return isinstance(error, RuntimeError) and any(words in text for words in _OUT_OF_MEMORY_TEXTS)


def _remedy(error: BaseException, text: str) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name:
        package = _PACKAGES.get(error.name)
        how = (
            f"Run `{sys.executable} -m pip install {package}`"
            if package
            else f"Install it for {sys.executable}"
        )
        return f". {how}, or choose another Python."
    if isinstance(error, EOFError) and "reading a line" in text:
        return ". A preview has no standard input."
    if "device-side assert" in text:
        return " Evaluate on the device `cpu` for the exact line and cause."
    return ""


def failure(error: BaseException, path: str) -> Json:
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(("<tensorls>", "<frozen "))
    ]
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == path), None)
    if isinstance(error, SyntaxError) and error.filename == path:
        line = error.lineno
    kind, text = type(error).__name__, exception_text(error)
    stack = shortened("".join(traceback.format_list(frames[-_MOST_FRAMES:])), 20_000)
    return {
        "status": "out-of-memory" if _is_out_of_memory(error, text) else "error",
        "message": one_line(f"{kind}: {text}" if text else kind) + _remedy(error, text),
        "error": {"type": kind, "message": text, "line": line or None, "traceback": stack},
    }
