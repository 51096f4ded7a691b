import tensorls as tl


def some_sample(dataset):
    index = tl.some_size()
    count = len(dataset) if tl.certainly(hasattr(dataset, "__len__")) else None
    if tl.is_constant(count) and count:
        tl.require(index < count, "index-out-of-range", "the index is outside the data set")
    return dataset[index]


def some_indices(count):
    return list(tl.some_items(tl.some_size(), count))


class Dataset:
    __complete__ = True

    def __class_getitem__(cls, item):
        return cls

    def __getitem__(self, index):
        return tl.unknown()

    def __add__(self, other):
        return ConcatDataset([self, other])


class IterableDataset(Dataset):
    __complete__ = True

    def __iter__(self):
        return tl.unknown()

    def __add__(self, other):
        return ChainDataset([self, other])


class _Indexed(Dataset):
    """Python iterates over these by indexing until that fails."""

    __complete__ = True

    def __iter__(self):
        return tl.generator(tl.some_items(some_sample(self), len(self)))


class TensorDataset(_Indexed):
    __complete__ = True

    def __init__(self, *tensors):
        for tensor in tensors:
            tl.require(
                tl.size(tensor, 0) == tl.size(tensors[0], 0),
                "shape-mismatch",
                "the tensors must have the same first size: {} and {}",
                tensors[0],
                tensor,
            )
        self.tensors = tensors

    def __getitem__(self, index):
        return tuple(tensor[index] for tensor in self.tensors)

    def __len__(self):
        return tl.size(self.tensors[0], 0)


class StackDataset(_Indexed):
    def __init__(self, *args, **kwargs):
        self.datasets = args or kwargs

    def __getitem__(self, index):
        if isinstance(self.datasets, dict):
            return {name: dataset[index] for name, dataset in self.datasets.items()}
        return tuple(dataset[index] for dataset in self.datasets)

    def __len__(self):
        return len(list(self.datasets.values())[0] if isinstance(self.datasets, dict) else self.datasets[0])


class ConcatDataset(_Indexed):
    def __init__(self, datasets):
        self.datasets = list(datasets)

    def __getitem__(self, idx):
        return tl.either(*[some_sample(dataset) for dataset in self.datasets])

    def __len__(self):
        return sum(len(dataset) for dataset in self.datasets)


class ChainDataset(IterableDataset):
    def __init__(self, datasets):
        self.datasets = datasets

    def __iter__(self):
        for dataset in self.datasets:
            yield from dataset

    def __len__(self):
        return sum(len(dataset) for dataset in self.datasets)


class Subset(_Indexed):
    __complete__ = True

    def __init__(self, dataset, indices):
        self.dataset = dataset
        self.indices = indices

    def __getitem__(self, idx):
        if isinstance(idx, (list, slice)) and not tl.is_unknown(idx):
            return self.dataset[some_indices(len(idx) if isinstance(idx, list) else len(self.indices[idx]))]
        return some_sample(self.dataset)

    def __getitems__(self, indices):
        return [self[index] for index in indices]

    def __len__(self):
        return len(self.indices)

    def __missing_member__(self, name):
        tl.fail("unknown-member", "a Subset has no member {}: the whole data set is its `dataset`", name)


def _share_out(total, fractions):
    if not tl.is_constant(total) or not tl.is_constant(tuple(fractions)):
        return [tl.some_size() for _ in fractions]
    counts = [int(total * fraction) for fraction in fractions]
    for i in range(total - sum(counts)):
        counts[i % len(counts)] += 1
    return counts


def random_split(dataset, lengths, generator=None):
    total = len(dataset)
    if any(not tl.is_unknown(length) and isinstance(length, float) for length in lengths):
        lengths = _share_out(total, lengths)
    elif tl.is_constant(tuple(lengths)) and sum(lengths) != 1:
        tl.require(
            sum(lengths) == total,
            "shape-mismatch",
            "the lengths add up to {}, but the data set has {} samples",
            sum(lengths),
            total,
        )
    elif tl.is_constant(tuple(lengths)):
        lengths = _share_out(total, lengths)
    return [Subset(dataset, some_indices(None if tl.is_unknown(length) else length)) for length in lengths]
