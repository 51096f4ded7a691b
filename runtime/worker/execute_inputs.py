"""`invent`, with which a plan's expressions make inputs and call layers."""

from __future__ import annotations

import functools
import importlib
import inspect
import math
import random
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from .host import Host

_ALIASES = {
    "torch": "torch",
    "np": "numpy",
    "jax": "jax",
    "jnp": "jax.numpy",
    "tf": "tensorflow",
    "paddle": "paddle",
}
_MOST_INDICES = 100
_FEW_INDICES = 2
_MOST_DRAWS = 1 << 16  # A larger tensor samples these, which is far quicker.


def _has_base(value: object, module: str, name: str) -> bool:
    return any(each.__name__ == name and each.__module__.startswith(module) for each in type(value).__mro__)


def _table_sizes(layer: Any) -> list[int]:
    """The numbers of rows of the embeddings in a layer."""
    if _has_base(layer, "torch", "Module"):
        parts = list(layer.modules())
    elif _has_base(layer, "paddle", "Layer"):
        parts = layer.sublayers(include_self=True)
    elif _has_base(layer, "keras", "Layer"):
        parts = list(layer._flatten_layers())
    else:
        parts = [layer, *getattr(layer, "__dict__", {}).values()]
    names = ("num_embeddings", "_num_embeddings", "input_dim", "vocab_size")
    sizes = (vars(part).get(name) for part in parts if hasattr(part, "__dict__") for name in names)
    return [size for size in sizes if type(size) is int]


class Inventor:
    """A variant has the other likely dtype for masks and steps, and the smallest indices."""

    def __init__(
        self, framework: str, host: Host, is_variant: bool, inner_function: Callable[[], Any]
    ) -> None:
        self.inner_function = inner_function
        self.imported = importlib.import_module
        self.settings = SimpleNamespace
        self._framework = framework
        self._host = host
        self._is_variant = is_variant
        self._index_limit = _FEW_INDICES
        self._random = random.Random(0)

    @staticmethod
    def has_variant(route: dict[str, Any]) -> bool:
        makers = ("invent.mask(", "invent.steps(", "invent.indices(")
        return any(maker in source for _, source in route["inputs"] for maker in makers)

    def libraries(self) -> dict[str, Any]:
        """For the person's expressions, whatever the file imports."""
        if self._framework:
            importlib.import_module(self._framework)
        return {alias: sys.modules[name] for alias, name in _ALIASES.items() if name in sys.modules}

    def seed(self) -> None:
        random.seed(0)
        if "numpy" in sys.modules:
            importlib.import_module("numpy.random").seed(0)
        if self._framework == "torch":
            sys.modules["torch"].manual_seed(0)
        elif self._framework == "paddle":
            sys.modules["paddle"].seed(0)
        elif self._framework == "tensorflow":
            sys.modules["tensorflow"].random.set_seed(0)
            if "keras" in sys.modules:
                sys.modules["keras"].utils.set_random_seed(0)

    def adopt(self, name: str, value: Any) -> Any:
        if name == "self" and not self._is_variant:
            # A table of two rows is for segments, which get `labels`.
            tables = [size for size in _table_sizes(value) if size > _FEW_INDICES]
            self._index_limit = min([*tables, _MOST_INDICES]) if tables else _FEW_INDICES
        return self._host.place(value)

    def _tensor(self, shape: tuple[int, ...], draw: Callable[[], float]) -> Any:
        """Python's own numbers get each framework's default dtype, and are the same on every device."""
        count = math.prod(shape)
        numbers = [draw() for _ in range(min(max(count, 1), _MOST_DRAWS))]
        is_large, seed = count > _MOST_DRAWS, self._random.getrandbits(32)
        if self._framework == "torch":
            torch = sys.modules["torch"]
            flat = torch.tensor(numbers, device="cpu")
            if is_large:
                generator = torch.Generator().manual_seed(seed)
                flat = flat[torch.randint(_MOST_DRAWS, (count,), generator=generator, device="cpu")]
            return self._host.place(flat[:count].reshape(shape))
        numpy = importlib.import_module("numpy")
        flat = numpy.random.default_rng(seed).choice(numbers, count) if is_large else numpy.array(numbers)
        return self._from_array(flat[:count].reshape(shape))

    def _from_array(self, array: Any) -> Any:
        if self._framework == "jax":
            return sys.modules["jax"].numpy.asarray(array)
        if self._framework == "paddle":
            narrowed = array.astype("float32") if array.dtype.kind == "f" else array
            return self._host.place(sys.modules["paddle"].to_tensor(narrowed))
        if self._framework == "tensorflow":
            narrower = {"f": "float32", "i": "int32"}.get(array.dtype.kind, array.dtype)
            return sys.modules["tensorflow"].constant(array.astype(narrower))
        return array

    def floats(self, *shape: int) -> Any:
        """From the standard normal distribution."""
        return self._tensor(shape, functools.partial(self._random.gauss, 0.0, 1.0))

    def indices(self, *shape: int, below: int | None = None) -> Any:
        return self._tensor(shape, functools.partial(self._random.randrange, below or self._index_limit))

    def labels(self, *shape: int) -> Any:
        return self.indices(*shape, below=_FEW_INDICES)

    def flags(self, *shape: int) -> Any:
        return self._tensor(shape, lambda: self._random.random() < 0.5)

    def mask(self, *shape: int) -> Any:
        return self._tensor(shape, lambda: 1.0 if self._is_variant else True)

    def steps(self, *shape: int) -> Any:
        return self._tensor(shape, (lambda: self._random.random()) if self._is_variant else (lambda: 1))

    @property
    def device(self) -> str:
        return self._host.device

    @property
    def dtype(self) -> Any:
        return self.floats(1).dtype

    def key(self) -> Any:
        if self._framework == "jax":
            return sys.modules["jax"].random.key(0)
        return importlib.import_module("numpy.random").default_rng(0)

    def rngs(self) -> Any:
        return importlib.import_module("flax.nnx").Rngs(0)

    def identity(self, *_: object, **__: object) -> Any:
        """Stands for a layer that the caller supplies."""
        if self._framework not in ("torch", "paddle"):
            return lambda value, *_, **__: value
        base = sys.modules[self._framework].nn.Identity
        return type("Identity", (base,), {"forward": lambda _, value, *__, **___: value})()

    def for_inference(self, layer: Any) -> Any:
        if hasattr(layer, "eval"):
            layer.eval()
        return layer

    def layer(self, layer: Any) -> Any:
        if _has_base(layer, "flax.linen", "Module"):
            return self.method(layer, "__call__")
        return layer if callable(layer) else getattr(layer, "forward", None) or layer.call

    def method(self, owner: Any, name: str) -> Any:
        if _has_base(owner, "flax.linen", "Module"):
            keys = {stream: self.key() for stream in ("params", "dropout")}
            return functools.partial(owner.init, keys, method=name)
        return getattr(owner, name)  # Reading a property is its call.

    @staticmethod
    def finish(result: object) -> None:
        """Runs a generator or a coroutine, whose call alone runs nothing."""

        async def drain(items: Any) -> None:
            async for _ in items:
                pass

        if inspect.isgenerator(result):
            for _ in result:
                pass
        elif inspect.iscoroutine(result) or inspect.isasyncgen(result):
            importlib.import_module("asyncio").run(result if inspect.iscoroutine(result) else drain(result))
