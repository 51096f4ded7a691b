import tensorls as tl
from tensorls.data.loader import Loader
from tensorls.mistaken import Lacking

from ._utils.collate import default_collate, default_convert


def get_worker_info():
    return tl.unknown()


class DataLoader(Loader):
    _default_collate = staticmethod(default_collate)
    shape = size = to = cuda = next = Lacking("this is a DataLoader; look at its batches or its dataset")

    def __lacks__(self, use):
        if type(self) is DataLoader:
            tl.fail("member-misuse", "a DataLoader can only be iterated over; next(iter(loader)) gives a batch")

    @tl.forwards
    def __init__(
        self,
        dataset,
        batch_size=1,
        shuffle=None,
        sampler=None,
        batch_sampler=None,
        num_workers=0,
        collate_fn=None,
        pin_memory=False,
        drop_last=False,
        timeout=0,
        worker_init_fn=None,
        multiprocessing_context=None,
        generator=None,
        *,
        prefetch_factor=None,
        persistent_workers=False,
        pin_memory_device="",
        in_order=True,
    ):
        self._start(dataset, batch_size, shuffle, sampler, batch_sampler, drop_last)
        self.num_workers = num_workers
        self.pin_memory = pin_memory
        self.collate_fn = collate_fn or (default_convert if self.batch_sampler is None else default_collate)
