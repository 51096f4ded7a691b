"""Collectives write values into tensors that the caller made, so none changes a shape."""

import tensorls as tl
from torch._plumbing import do_nothing, some_amount

init_process_group = destroy_process_group = do_nothing
get_rank = get_node_local_rank = some_amount


def is_available():
    return tl.assumed(True)


def is_initialized():
    return tl.fact("a process group is initialised")


def get_world_size(group=None):
    return tl.some_size("world_size")


@tl.forwards
def _collective(*args, **options):
    return tl.unknown()


barrier = broadcast = all_reduce = reduce = all_gather = all_gather_into_tensor = gather = scatter = (
    _collective
)
reduce_scatter = reduce_scatter_tensor = all_to_all = all_to_all_single = send = recv = isend = irecv = (
    _collective
)
