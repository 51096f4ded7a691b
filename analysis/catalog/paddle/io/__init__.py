import tensorls as tl
from tensorls.data import datasets as _datasets
from tensorls.data import samplers as _samplers
from tensorls.data.datasets import ChainDataset, ConcatDataset, Dataset, IterableDataset, Subset, random_split
from tensorls.data.loader import Loader as _Loader
from tensorls.data.samplers import RandomSampler, Sampler, SubsetRandomSampler, WeightedRandomSampler
from tensorls.shapes import is_sequence

from paddle._core import fresh, is_array
from paddle._creation import to_tensor
from paddle._shaping import stack


class TensorDataset(_datasets.TensorDataset):
    def __init__(self, tensors):
        super().__init__(*tensors)


class SequenceSampler(_samplers.SequentialSampler):
    pass


class BatchSampler(_samplers.BatchSampler):
    def __init__(self, dataset=None, sampler=None, shuffle=False, batch_size=1, drop_last=False):
        super().__init__(RandomSampler(dataset) if sampler is None else sampler, batch_size, drop_last)


class DistributedBatchSampler(BatchSampler):
    def __init__(self, dataset, batch_size, num_replicas=None, rank=None, shuffle=False, drop_last=False):
        super().__init__(None, _datasets.some_indices(None), shuffle, batch_size, drop_last)


def _mapped(function, data):
    """Sequences become lists."""
    if is_sequence(data):
        return list(tl.map_items(function, data))
    if not tl.is_unknown(data) and isinstance(data, dict):
        return {key: function(value) for key, value in data.items()}
    return data


def _as_tensors(data):
    return to_tensor(data) if is_array(data) else _mapped(_as_tensors, data)


def _collate(batch):
    first = batch[0]
    if tl.is_unknown(first):
        return first
    if tl.is_tensor(first):
        return stack(tl.map_items(to_tensor, batch))
    if isinstance(first, (bool, int, float)):
        return fresh(
            (len(batch),),
            "bool" if isinstance(first, bool) else "int64" if isinstance(first, int) else "float64",
        )
    if isinstance(first, str):
        return list(batch)
    if not isinstance(first, (tuple, list, dict)):
        return tl.unknown()
    keys = {key: key for key in first} if isinstance(first, dict) else range(len(first))
    return _mapped(lambda key: _collate(tl.map_items(lambda sample: sample[key], batch)), keys)


class DataLoader(_Loader):
    _default_collate = staticmethod(_collate)

    @tl.forwards
    def __init__(
        self,
        dataset,
        feed_list=None,
        places=None,
        return_list=True,
        batch_sampler=None,
        batch_size=1,
        shuffle=False,
        drop_last=False,
        collate_fn=None,
        num_workers=0,
        use_buffer_reader=True,
        reader_buffer_size=2,
        prefetch_factor=2,
        use_shared_memory=True,
        timeout=0,
        worker_init_fn=None,
        persistent_workers=False,
    ):
        self._start(dataset, batch_size, shuffle, None, batch_sampler, drop_last)
        self.num_workers = num_workers
        if collate_fn is not None:
            self.collate_fn = lambda samples: _as_tensors(collate_fn(samples))
        else:
            self.collate_fn = _collate if self.batch_sampler is not None else lambda sample: tl.unknown()

    def __call__(self):
        return iter(self)
