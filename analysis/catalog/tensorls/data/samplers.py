import tensorls as tl

from .datasets import some_indices
from .nesting import tree_map

_COUNTED_BATCHES = 16


def _is_record(value):
    return hasattr(value, "__dataclass_fields__")


def _copies(batch, count):
    """A loop may change a batch in place, so a short run cannot repeat one object."""
    batches = tl.some_items(batch, count)
    if not tl.is_exact(batches):
        return batches
    if count > _COUNTED_BATCHES or tl.is_unknown(batch):
        return tl.some_items(batch, tl.some_size() + 1)
    return tuple(tree_map(tl.clone, batch, is_leaf=_is_record) for _ in batches)


def batches_of(count, batch_size, drop_last, make):
    """What `make(size)` gives for the full batches, as one run, and then for the short one."""
    if drop_last:
        full, last = count // batch_size, 0
    elif tl.is_constant(count) and tl.is_constant(batch_size):
        full, last = count // batch_size, count % batch_size
    elif tl.certainly(batch_size == 1):
        full, last = count, 0
    else:
        full, last = (count - 1) // batch_size, tl.some_size("batch")
    batches = () if tl.certainly(full == 0) else _copies(make(batch_size), full)
    return batches if tl.certainly(last == 0) else batches + (make(last),)


def count_batches(count, batch_size, drop_last):
    return count // batch_size if drop_last else (count + batch_size - 1) // batch_size


class Sampler:
    def __init__(self, data_source=None):
        pass

    def __class_getitem__(cls, item):
        return cls


class _CountedSampler(Sampler):
    def __iter__(self):
        return iter(some_indices(len(self)))

    def __len__(self):
        return self.num_samples


class SequentialSampler(Sampler):
    def __init__(self, data_source):
        self.data_source = data_source

    def __iter__(self):
        return iter(range(len(self)))

    def __len__(self):
        return len(self.data_source)


class RandomSampler(_CountedSampler):
    def __init__(self, data_source, replacement=False, num_samples=None, generator=None):
        self.data_source = data_source
        self.replacement = replacement
        self.num_samples = len(data_source) if num_samples is None else num_samples


class SubsetRandomSampler(_CountedSampler):
    def __init__(self, indices, generator=None):
        self.indices = indices
        self.num_samples = len(indices)


class WeightedRandomSampler(_CountedSampler):
    def __init__(self, weights, num_samples, replacement=True, generator=None):
        if tl.is_tensor(weights):
            tl.require_rank(weights, 1, 1, "weights")
        self.num_samples = num_samples
        self.replacement = replacement


class BatchSampler(Sampler):
    def __init__(self, sampler, batch_size, drop_last):
        self.sampler = sampler
        self.batch_size = batch_size
        self.drop_last = drop_last

    def __iter__(self):
        return tl.generator(
            batches_of(len(list(self.sampler)), self.batch_size, self.drop_last, some_indices)
        )

    def __len__(self):
        return count_batches(len(self.sampler), self.batch_size, self.drop_last)
