import _inert
import tensorls as tl

sep = "/"
abspath = realpath = relpath = normpath = expanduser = expandvars = _inert.some_str
exists = isfile = isdir = islink = _inert.some_bool
getsize = _inert.some_size
getmtime = _inert.some_float


def join(first, *parts):
    path = str(first)
    for part in parts:
        part = str(part)
        if not tl.is_constant((path, part)):
            return tl.some_str()
        path = part if isabs(part) or not path else path.removesuffix("/") + "/" + part
    return path


def isabs(path):
    return str(path).startswith("/")


def split(path):
    path = str(path)
    if not tl.is_constant(path):
        return tl.some_str(), tl.some_str()
    folder, separator, name = path.rpartition("/")
    return folder.rstrip("/") or folder + separator, name


def dirname(path):
    return split(path)[0]


def basename(path):
    return split(path)[1]


def splitext(path):
    path = str(path)
    if not tl.is_constant(path):
        return tl.some_str(), tl.some_str()
    cut = path.rfind(".") if "." in basename(path).lstrip(".") else len(path)
    return path[:cut], path[cut:]
