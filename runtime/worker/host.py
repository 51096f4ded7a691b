"""What the code that executes a plan may ask of the worker. Lines count from 1."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Protocol


class Host(Protocol):
    @property
    def device(self) -> str:
        """Where invented values belong: "cpu", "cuda:0" or "mps".

        Reading it also makes that the frameworks' default device.
        """

    def place(self, value: Any) -> Any:
        """The invented tensor or module, on `device`."""

    def selection_begins(self) -> None: ...

    def selection_ends(self) -> None: ...

    def show(self, name: str, value: object, line: int) -> None:
        """Describes the value as it is now. It replaces an earlier one of that name."""

    def invented(self, name: str, value: object, source: str) -> None: ...

    def sizes(self, sizes: Mapping[str, int]) -> None: ...

    def ran(self, lines: Iterable[int]) -> None:
        """Replaces the lines that the answer says have run."""

    def note(self, text: str) -> None: ...
