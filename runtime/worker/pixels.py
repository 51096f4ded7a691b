"""Numbers as colours, and colours as images. A colour is three bytes."""

from __future__ import annotations

import base64
import math
import struct
import zlib

THUMBNAIL_ROWS, THUMBNAIL_COLUMNS = 24, 48
NAN_COLOR, INFINITY_COLOR = b"\xff\x00\x40", b"\xff\xff\xff"
# From dark to light, so that the order holds in grey and for the colour-blind.
_RAMP = ((24, 20, 72), (40, 88, 144), (32, 152, 144), (128, 204, 88), (252, 232, 64))


def _ramp_color(level: int) -> bytes:
    position = level / 256 * (len(_RAMP) - 1)
    below, above = _RAMP[int(position)], _RAMP[int(position) + 1]
    return bytes(round(start + (end - start) * (position % 1)) for start, end in zip(below, above))


_PALETTE = [_ramp_color(level) for level in range(256)]


def _levels(values: list[float], low: float, high: float) -> list[int]:
    """From 0 to 255. Halving keeps the span of the largest floats finite."""
    span = (high / 2 - low / 2) or 1.0
    return [round((value / 2 - low / 2) / span * 255) if math.isfinite(value) else 0 for value in values]


def heat_colors(values: list[float], low: float, high: float) -> list[bytes]:
    return [
        _PALETTE[level] if math.isfinite(value) else NAN_COLOR if math.isnan(value) else INFINITY_COLOR
        for value, level in zip(values, _levels(values, low, high))
    ]


def picture_colors(planes: list[list[float]], low: float, high: float) -> list[bytes]:
    """The usual ranges keep their brightness. Any other, such as a normalised image's, is stretched."""
    if low >= 0 and high <= 1:
        low, high = 0, 1
    elif low >= 0 and 32 < high <= 255:
        low, high = 0, 255
    return list(map(bytes, zip(*(_levels(plane, low, high) for plane in planes))))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(colors: list[bytes], width: int) -> str:
    rows = (b"\0" + b"".join(colors[start : start + width]) for start in range(0, len(colors), width))
    header = struct.pack(">IIBBBBB", width, len(colors) // width, 8, 2, 0, 0, 0)
    chunks = _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(b"".join(rows))) + _chunk(b"IEND", b"")
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + chunks).decode()


def thumbnail(colors: list[bytes], width: int) -> list[str]:
    height = len(colors) // width
    down = -(-height // THUMBNAIL_ROWS)
    across = max(-(-width // THUMBNAIL_COLUMNS), down if width >= height else 1)
    return [
        b"".join(colors[row * width : (row + 1) * width : across]).hex() for row in range(0, height, down)
    ]
