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


def open_file(path, mode):
    file = BufferedReader() if "b" in mode else TextIOWrapper()
    file.name = path
    return file
