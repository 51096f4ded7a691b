from io import read_data

import tensorls as tl



class JSONDecodeError(ValueError): ...


def load(fp, **options):
    return tl.unknown() if options else read_data(fp, "json")


def loads(s, **options):
    tl.may_raise()
    return tl.unknown() if options else tl.parse_data(s, "json")


@tl.forwards
def _require_plain(value):
    if tl.is_tensor(value):
        # A NumPy scalar may be a Python float as well.
        if type(value).__name__ != "ndarray" or tl.certainly(tl.rank(value) > 0):
            tl.fail("invalid-argument", "JSON cannot hold {}; call .tolist() first", value)
    elif tl.certainly(type(value) is dict) and tl.is_exact(tuple(value)):
        for item in value.values():
            _require_plain(item)


@tl.forwards
def dumps(obj, **options):
    if "default" not in options and "cls" not in options and tl.called_by_user() and not tl.caller_invented():
        _require_plain(obj)
    return tl.some_str()


@tl.forwards
def dump(obj, fp, **options):
    dumps(obj, **options)
