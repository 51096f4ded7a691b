"""Numbers and texts as people read them."""

from __future__ import annotations


def byte_count(count: float) -> str:
    for unit in ("B", "KiB", "MiB", "GiB"):
        if count < 1024:
            return f"{count:.4g} {unit}"
        count /= 1024
    return f"{count:.4g} TiB"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "\u2026"


def one_line(text: str) -> str:
    return shortened(" ".join(part.strip() for part in text[:1000].splitlines()), 200)


def exception_text(error: BaseException) -> str:
    try:
        return shortened(str(error), 4000)
    except Exception:
        return "(its __str__ failed)"
