import os
from io import open_file

import _inert
import tensorls as tl


class PurePath(os.PathLike):
    def __init__(self, *parts):
        text = os.path.join(*parts) if parts else "."
        self._text = text.removeprefix("./").removesuffix("/") or text if tl.is_constant(text) else text

    def __str__(self):
        return self._text

    __fspath__ = as_posix = __str__

    def __eq__(self, other):
        return self._text == other._text if isinstance(other, PurePath) else NotImplemented

    def joinpath(self, *parts):
        return type(self)(self._text, *parts)

    __truediv__ = joinpath

    def __rtruediv__(self, other):
        return type(self)(other, self._text)

    @property
    def parent(self):
        return type(self)(os.path.dirname(self._text) or ".")

    @property
    def name(self):
        return "" if self._text == "." else os.path.basename(self._text)

    @property
    def stem(self):
        return os.path.splitext(self.name)[0]

    @property
    def suffix(self):
        return os.path.splitext(self.name)[1]

    def with_name(self, name):
        return self.parent / name

    def with_suffix(self, suffix):
        return self.with_name(self.stem + suffix)


class Path(PurePath):
    exists = is_file = is_dir = _inert.some_bool
    mkdir = unlink = touch = rmdir = _inert.nothing
    read_text = _inert.some_str
    read_bytes = _inert.some_bytes

    @classmethod
    def cwd(cls, *args, **options):
        return cls(tl.some_str())

    home = resolve = absolute = expanduser = relative_to = cwd

    def glob(self, *args, **options):
        return iter(tl.some_items(self.cwd()))

    rglob = iterdir = glob

    def write_text(self, data, *args, **options):
        return self.open("w").write(data)

    write_bytes = write_text

    def open(self, mode="r", *args, **options):
        return open_file(self._text, mode)


PosixPath = Path
