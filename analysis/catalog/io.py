import _inert
import tensorls as tl


class IOBase:
    __enter__ = _inert.unchanged
    __exit__ = close = flush = writelines = _inert.nothing
    write = tell = seek = _inert.some_size

    def readline(self, size=-1):
        return self.read()

    def readlines(self, hint=-1):
        return list(self)

    def __iter__(self):
        return iter(tl.some_items(self.read()))


class TextIOWrapper(IOBase):
    read = getvalue = _inert.some_str


class BufferedReader(IOBase):
    read = getvalue = _inert.some_bytes


class StringIO(TextIOWrapper): ...


class BytesIO(BufferedReader): ...


class _Written:
    """The paths that the program has opened for writing, whose files hold something else from then on."""

    paths = ()


def read_data(source, dialect):
    """What a JSON or YAML file holds. `source` is a path or an open file."""
    path = source.name if isinstance(source, IOBase) else str(source)
    return tl.read_data(path, dialect) if tl.is_constant(path) and tl.certainly(path not in _Written.paths) else tl.unknown()


def open_file(path, mode):
    tl.may_raise()
    file = BufferedReader() if "b" in mode else TextIOWrapper()
    file.name = str(path)
    if tl.is_constant(file.name) and tl.possibly(mode.strip("bt") != "r"):
        _Written.paths += (file.name,)
    return file
