import tensorls as tl

# An endless iterator gives this many items exactly, and then a gap.
_EXACT_ITEMS = 128


class chain:
    @tl.forwards
    def __new__(cls, *iterables):
        return chain.from_iterable(iterables)

    @staticmethod
    def from_iterable(iterables):
        items = []
        for iterable in iterables:
            items.extend(iterable)
        return iter(items)


@tl.forwards
def repeat(object, times=None):
    return iter((object,) * _EXACT_ITEMS + tl.some_items(object) if times is None else (object,) * times)


def count(start=0, step=1):
    return iter([start + step * index for index in (*range(_EXACT_ITEMS), *tl.some_items(tl.some_size()))])


def cycle(iterable):
    items = tuple(iterable)
    if not tl.is_exact(items):
        return iter(items + items * tl.some_size())
    return iter(items * (_EXACT_ITEMS // max(len(items), 1) + 1) + items * tl.some_size())


def islice(iterable, *bounds):
    window = slice(*bounds)
    if window.stop is None:
        return iter(tuple(iterable)[window])
    return iter([item for _, item in zip(range(window.stop), iterable)][window.start :: window.step])


@tl.forwards
def accumulate(iterable, func=None, *, initial=None):
    items = tuple(iterable) if initial is None else (initial, *iterable)
    if not items:
        return iter(())
    total = items[0]
    totals = [total]
    for item in items[1:]:
        total = total + item if func is None else func(total, item)
        totals.append(total)
    return iter(totals)


@tl.forwards
def product(*iterables, repeat=1):
    rows = [()]
    for column in [tuple(iterable) for iterable in iterables] * repeat:
        rows = [row + (item,) for row in rows for item in column]
    return iter(rows)


def _selections(iterable, size, may_follow):
    items = tuple(iterable)
    size = len(items) if size is None else size
    if not tl.is_exact(items) or not tl.is_constant(size):
        return iter(tl.some_items(tl.some_items(items[tl.some_size()], size)))
    rows = [()]
    for _ in range(size):
        rows = [row + (index,) for row in rows for index in range(len(items)) if not row or may_follow(row, index)]
    return iter([tuple([items[index] for index in row]) for row in rows])


def combinations(iterable, r):
    return _selections(iterable, r, lambda row, index: index > row[-1])


def combinations_with_replacement(iterable, r):
    return _selections(iterable, r, lambda row, index: index >= row[-1])


def permutations(iterable, r=None):
    return _selections(iterable, r, lambda row, index: index not in row)


@tl.forwards
def zip_longest(*iterables, fillvalue=None):
    columns = [tuple(iterable) for iterable in iterables]
    longest = max([len(column) for column in columns], default=0)
    return zip(*[column + (fillvalue,) * (longest - len(column)) for column in columns])


def pairwise(iterable):
    items = tuple(iterable)
    return zip(items, items[1:])


def batched(iterable, n, *, strict=False):
    items = tuple(iterable)
    return iter([items[start : start + n] for start in range(0, len(items), n)])


def tee(iterable, n=2):
    items = tuple(iterable)
    return tuple([iter(items) for _ in range(n)])


@tl.forwards
def starmap(function, iterable):
    return map(lambda row: function(*row), iterable)


def compress(data, selectors):
    return iter([item for item, selected in zip(data, selectors) if selected])


@tl.forwards
def filterfalse(predicate, iterable):
    return filter(lambda item: not (item if predicate is None else predicate(item)), iterable)


def _leading(predicate, items):
    for position, item in enumerate(items):
        if not predicate(item):
            return position
    return len(items)


@tl.forwards
def takewhile(predicate, iterable):
    items = tuple(iterable)
    return iter(items[: _leading(predicate, items)])


@tl.forwards
def dropwhile(predicate, iterable):
    items = tuple(iterable)
    return iter(items[_leading(predicate, items) :])


@tl.forwards
def groupby(iterable, key=None):
    groups = []
    for item in iterable:
        label = item if key is None else key(item)
        if not groups or groups[-1][0] != label:
            groups.append((label, []))
        groups[-1][1].append(item)
    return iter([(label, iter(members)) for label, members in groups])
