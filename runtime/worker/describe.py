"""Any Python value, as the answer shows it."""

from __future__ import annotations

import dataclasses
import itertools
import reprlib
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from .channel import Json
from .framework import Parameter, Tensor
from .frameworks import Frameworks
from .measure import TooSlow, measure
from .views import views
from .words import counted, exception_text, one_line

MOST_ITEMS = 20
MOST_ITEMS_IN_ALL = 100  # For each value that is shown.
MEASURING_SECONDS = 5  # Likewise.
MOST_ITEMS_SEARCHED = 1000
MOST_DEPTH = 4

Items = tuple[int, Iterable[tuple[str, object]]]  # How many, and each with what follows its owner's name.

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 200
_brief.maxlist = _brief.maxtuple = _brief.maxset = _brief.maxdict = 10


def _items(value: Any) -> Items | None:
    if isinstance(value, Mapping):
        return len(value), ((f"[{_brief.repr(key)}]", item) for key, item in value.items())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        fields = [field.name for field in dataclasses.fields(value)]
    elif isinstance(value, tuple) and (hasattr(value, "_fields") or hasattr(value, "n_fields")):
        fields = list(getattr(value, "_fields", None) or getattr(value, "__match_args__", ()))
    else:
        fields = []
    if fields:
        return len(fields), ((f".{name}", getattr(value, name, None)) for name in fields)
    if isinstance(value, (list, tuple, deque)):
        return len(value), ((f"[{index}]", item) for index, item in enumerate(value))
    return None


def _tensor_outline(tensor: Tensor) -> Json:
    shape = ", ".join("?" if size is None else str(size) for size in tensor.shape)
    return {
        "kind": "tensor",
        "text": " ".join(filter(None, [f"{tensor.label}[{shape}]", tensor.dtype, tensor.device])),
        "shape": [size if size is None else int(size) for size in tensor.shape],
        "dtype": tensor.dtype,
        "device": tensor.device,
        "bytes": tensor.bytes,
        "framework": tensor.framework,
    }


@contextmanager
def _noting_failure(described: Json) -> Iterator[None]:
    try:
        yield
    except TooSlow:
        described["note"] = "Statistics would take too long."
    except Exception as error:
        reason = one_line(f"{type(error).__name__}: {exception_text(error)}")
        described["note"] = f"It could not be described in full. {reason}"


class Describer:
    def __init__(self, frameworks: Frameworks, slices: Mapping[str, list[int]]) -> None:
        self.devices: set[str] = set()
        self.saw_nan = False
        self._frameworks = frameworks
        self._slices = slices
        self._deadline = 0.0
        self._items_left = 0

    def describe(self, name: str, value: object) -> Json:
        self._deadline = time.monotonic() + MEASURING_SECONDS
        self._items_left = MOST_ITEMS_IN_ALL
        return self._describe(name, value, 0)

    def outline(self, value: object) -> Json:
        """Without looking at any data."""
        self._deadline, self._items_left = 0.0, 0
        tensor = self._frameworks.tensor(value)
        described = _tensor_outline(tensor) if tensor else self._describe("", value, 0)
        return {key: described[key] for key in ("text", "shape", "dtype") if key in described}

    def _describe(self, name: str, value: object, depth: int) -> Json:
        kind = type(value).__name__
        described: Json = {"name": name, "kind": "object", "type": kind, "text": kind}
        with _noting_failure(described):
            self._fill(described, value, depth)
        return described

    def _fill(self, described: Json, value: object, depth: int) -> None:
        if tensor := self._frameworks.tensor(value):
            self._fill_tensor(described, tensor, depth)
        elif (parameters := self._frameworks.parameters(value)) is not None:
            self._fill_module(described, parameters, depth)
        elif (items := _items(value)) and self._holds_tensors(value):
            described.update(kind="container", text=f"{described['type']} of {counted(items[0], 'item')}")
            self._fill_items(described, items, depth)
        else:
            described["text"] = one_line(_brief.repr(value))

    def _holds_tensors(self, container: object) -> bool:
        """Other containers read best as their repr."""
        found = [container]
        for value in itertools.islice(found, MOST_ITEMS_SEARCHED):
            if self._frameworks.tensor(value) or self._frameworks.parameters(value) is not None:
                return True
            if items := _items(value):
                found += (item for _, item in itertools.islice(items[1], MOST_ITEMS))
        return False

    def _fill_tensor(self, described: Json, tensor: Tensor, depth: int) -> None:
        described.update(_tensor_outline(tensor))
        if tensor.note:
            described["note"] = tensor.note
        if tensor.device:
            self.devices.add(tensor.device)
        if (elements := tensor.elements) is None:
            return
        name = described["name"]
        with elements.scope():
            if (depth == 0 or name in self._slices or not tensor.shape) and not tensor.is_flattened:
                with _noting_failure(described):
                    described.update(views(elements, self._slices.get(name, ())))
            if elements.is_numeric:
                if time.monotonic() > self._deadline:
                    raise TooSlow
                described.update(measure(elements, tensor.implicit_zeros, self._deadline))
                self.saw_nan |= described["nan"] > 0

    def _fill_module(self, described: Json, parameters: list[Parameter], depth: int) -> None:
        tensors = [
            (tensor, trains) for _, each, trains in parameters if (tensor := self._frameworks.tensor(each))
        ]
        count = sum(tensor.size for tensor, _ in tensors)
        described.update(
            kind="module",
            text=f"{described['type']} with {counted(count, 'parameter')}",
            parameters=count,
            trainable=sum(tensor.size for tensor, trains in tensors if trains),
            bytes=sum(tensor.bytes or 0 for tensor, _ in tensors),
        )
        self._fill_items(
            described, (len(parameters), ((f".{name}", each) for name, each, _ in parameters)), depth
        )

    def _fill_items(self, described: Json, items: Items, depth: int) -> None:
        described.update(length=items[0], items=[])
        for suffix, item in itertools.islice(items[1], MOST_ITEMS if depth < MOST_DEPTH else 0):
            if self._items_left == 0:
                break
            self._items_left -= 1
            described["items"].append(self._describe(described["name"] + suffix, item, depth + 1))
