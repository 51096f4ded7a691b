import tensorls as tl
import torch


def _is_numpy(value):
    return type(value).__module__.startswith("numpy")


def _rebuild(first, columns):
    if isinstance(first, tuple) and hasattr(first, "_fields"):
        return type(first)(*columns)
    return list(columns)


def default_convert(data):
    if tl.is_unknown(data) or isinstance(data, (torch.Tensor, str, bytes)):
        return data
    if isinstance(data, dict):
        return {key: default_convert(value) for key, value in data.items()}
    if isinstance(data, (tuple, list)):
        return _rebuild(data, tl.map_items(default_convert, data))
    return torch.as_tensor(data) if _is_numpy(data) else data


def default_collate(batch):
    return _collate_like(batch[0], batch)


def _collate_like(first, batch):
    def column(key):
        return _collate_like(first[key], tl.map_items(lambda sample: sample[key], batch))

    if tl.is_unknown(first):
        return first
    if isinstance(first, torch.Tensor):
        return torch.stack(batch)
    if _is_numpy(first):
        return torch.stack(tl.map_items(torch.as_tensor, batch))
    if isinstance(first, (bool, int, float)):
        dtype = (
            torch.bool
            if isinstance(first, bool)
            else torch.int64
            if isinstance(first, int)
            else torch.float64
        )
        return torch.empty(len(batch), dtype=dtype, device="cpu")
    if isinstance(first, (str, bytes)):
        return batch
    if isinstance(first, dict):
        collated = tl.clone(first)
        for key in list(first):
            collated[key] = [sample[key] for sample in batch] if isinstance(first[key], str) else column(key)
        return collated
    if isinstance(first, (tuple, list)):
        if tl.is_exact(batch) and tl.is_exact(first):
            for sample in batch:
                tl.require(
                    len(sample) == len(first),
                    "shape-mismatch",
                    "the samples of a batch must have equal lengths, not {} and {}",
                    len(first),
                    len(sample),
                )
        return _rebuild(first, [column(i) for i in range(len(first))])
    if first is None or type(first).__module__.startswith("PIL"):
        tl.fail(
            "invalid-argument",
            "a batch can hold tensors, arrays, numbers, dicts and lists, but not {}",
            first,
        )
    return tl.unknown()
