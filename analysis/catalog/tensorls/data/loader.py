import tensorls as tl

from .datasets import IterableDataset, some_sample
from .samplers import (
    BatchSampler,
    RandomSampler,
    SequentialSampler,
    _CountedSampler,
    batches_of,
    count_batches,
)

# A data set this small that is read in order is followed sample by sample.
_FEW_SAMPLES = 32
_FEW_BATCHES = 8
# Of any other, this many are compared, since samples of different shapes cannot be stacked.
_COMPARED_SAMPLES = 3


def _is_few(count, batch_size):
    return tl.is_constant((count, batch_size)) and count <= min(_FEW_SAMPLES, _FEW_BATCHES * batch_size)


class Loader:
    """A subclass calls `_start`, and gives `collate_fn` and `_default_collate`."""

    @tl.forwards
    def _start(self, dataset, batch_size, shuffle, sampler, batch_sampler, drop_last):
        self._streams = not tl.is_unknown(dataset) and tl.certainly(isinstance(dataset, IterableDataset))
        if tl.certainly(bool(shuffle)):
            tl.require(sampler is None, "invalid-argument", "`shuffle` and `sampler` exclude each other")
            tl.require(not self._streams, "invalid-argument", "an IterableDataset cannot be shuffled")
        if tl.is_constant(batch_size) and batch_size is not None:
            tl.require(
                isinstance(batch_size, int) and batch_size > 0,
                "invalid-argument",
                "batch_size must be a positive int, not {}",
                batch_size,
            )
        if tl.is_unknown(batch_size):
            batch_size = tl.some_size("batch_size")
        if not self._streams and tl.certainly(hasattr(dataset, "__len__") and shuffle):
            count = dataset.__len__()
            if tl.certainly(isinstance(count, (tuple, float))) and not tl.is_tensor(count):
                tl.fail("invalid-argument", "the data set's __len__ must return an int, not {}", count)
        self.dataset = dataset
        self.batch_size = batch_size if batch_sampler is None else None
        self.drop_last = drop_last
        self._in_order = sampler is None and tl.certainly(not shuffle)
        if sampler is None and not self._streams:
            if batch_sampler is None and tl.certainly(shuffle and not hasattr(dataset, "__len__")):
                tl.fail("invalid-argument", "{} defines no __len__, so it cannot be shuffled", dataset)
            sampler = SequentialSampler(dataset) if self._in_order else RandomSampler(dataset)
        self.sampler = sampler
        if batch_sampler is None and batch_size is not None:
            batch_sampler = BatchSampler(sampler, batch_size, drop_last)
        self.batch_sampler = batch_sampler

    def __class_getitem__(cls, item):
        return cls

    def __len__(self):
        if self.batch_size is None and self.batch_sampler is not None:
            return len(self.batch_sampler)
        count = len(self.dataset if self._streams else self.sampler)
        return count if self.batch_size is None else count_batches(count, self.batch_size, self.drop_last)

    def __iter__(self):
        if self.batch_size is None and self.batch_sampler is not None:
            return tl.generator(
                tl.map_items(lambda indices: self._collate(self._samples_at(indices)), self.batch_sampler)
            )
        samples = self._samples()
        if self.batch_size is None:
            return tl.generator(tl.map_items(self.collate_fn, samples))
        return tl.generator(self._batches(samples, len(samples), self.batch_size))

    def _collate(self, samples):
        return self.collate_fn(list(samples))

    def _samples_at(self, indices):
        return tl.map_items(lambda index: self.dataset[index], indices)

    def _samples(self):
        if self._streams:
            return tl.iterate(self.dataset)
        if not isinstance(self.sampler, (SequentialSampler, _CountedSampler)):
            return self._samples_at(self.sampler)
        if isinstance(self.sampler, SequentialSampler) and tl.certainly(not hasattr(self.dataset, "__len__")):
            tl.fail("invalid-argument", "{} defines no __len__, so it cannot be sampled", self.dataset)
        count = len(self.sampler)
        if self._in_order and _is_few(count, self.batch_size or 1):
            return self._samples_at(range(count))
        self._compare_first_samples(count)
        return tl.some_items(some_sample(self.dataset), count)

    def _compare_first_samples(self, count):
        if self.collate_fn is not self._default_collate or not isinstance(
            self.sampler, (SequentialSampler, RandomSampler)
        ):
            return
        if tl.is_constant((count, self.batch_size)) and min(count, self.batch_size) > 1:
            self.collate_fn(self._samples_at(range(min(count, self.batch_size, _COMPARED_SAMPLES))))

    def _batches(self, samples, count, size):
        if tl.is_exact(samples) and _is_few(count, size):
            stop = count - count % size if self.drop_last else count
            return [self._collate(samples[start : start + size]) for start in range(0, stop, size)]
        sample = samples[tl.some_size()]
        return batches_of(
            count, size, self.drop_last, lambda rows: self._collate(tl.some_items(sample, rows))
        )
