import tensorls as tl

from tensorls.data.samplers import _CountedSampler, count_batches


class DistributedSampler(_CountedSampler):
    def __init__(self, dataset, num_replicas=None, rank=None, shuffle=True, seed=0, drop_last=False):
        self.dataset = dataset
        self.num_samples = (
            tl.some_size() if num_replicas is None else count_batches(len(dataset), num_replicas, drop_last)
        )

    def set_epoch(self, epoch):
        self.epoch = epoch
