import _inert


class tqdm:
    __enter__ = _inert.unchanged
    __exit__ = update = close = refresh = reset = _inert.nothing
    set_description = set_description_str = set_postfix = set_postfix_str = _inert.nothing
    write = staticmethod(_inert.nothing)

    def __init__(self, iterable=None, *args, **options):
        self.iterable = iterable

    def __iter__(self):
        return iter(self.iterable)

    def __len__(self):
        return _inert.some_size() if self.iterable is None else len(self.iterable)

    def __bool__(self):
        return _inert.some_bool()


def trange(*bounds, **options):
    return tqdm(range(*bounds))
