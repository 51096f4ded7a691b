from collections import namedtuple

import tensorls as tl
from tensorls.tracing import note_effect
from torch._core import create, result, tensor

from ..functional._checks import require_setting


class PackedSequence(
    namedtuple(
        "PackedSequence_",
        ["data", "batch_sizes", "sorted_indices", "unsorted_indices"],
        defaults=(None, None, None),
    )
):
    @tl.forwards
    def to(self, *args, **kwargs):
        return self._replace(data=self.data.to(*args, **kwargs))

    def cuda(self, *args, **kwargs):
        return self._replace(data=self.data.cuda(*args, **kwargs))

    def cpu(self):
        return self.to("cpu")

    def float(self):
        return self._replace(data=self.data.float())

    def double(self):
        return self._replace(data=self.data.double())

    def half(self):
        return self._replace(data=self.data.half())


def packed_batch_size(sequence):
    """It is the first of `batch_sizes`, which remembers it even when its other items are not known."""
    sizes = sequence.batch_sizes
    return sizes._first if tl.certainly(hasattr(sizes, "_first")) else tl.some_size("B")


def _longest(lengths):
    if not tl.is_exact(lengths):
        return lengths[0] if tl.is_constant(lengths[0]) else tl.some_size("T")
    return (
        max(lengths)
        if all(tl.is_constant(length) or tl.certainly(length == lengths[0]) for length in lengths)
        else tl.some_size("T")
    )


def pack_padded_sequence(input, lengths, batch_first=False, enforce_sorted=True):
    note_effect("pack")
    input = tensor(input)
    shape = tl.require_rank(input, 2, None)
    batch = shape[0 if batch_first else 1]
    if tl.is_tensor(lengths):
        tl.require_rank(lengths, 1, 1, "lengths")
        if tl.certainly(tl.device(lengths) != "cpu"):
            tl.fail("device-mismatch", "the lengths must be on the CPU, not on {}", tl.device(lengths))
        lengths = lengths.long()
    lengths = tl.as_shape(lengths)
    if enforce_sorted:
        tl.same_size(
            len(lengths), batch, "there are {} lengths for the {} sequences of {}", len(lengths), batch, input
        )
    else:
        tl.require(
            len(lengths) <= batch,
            "shape-mismatch",
            "there are {} lengths for the {} sequences of {}",
            len(lengths),
            batch,
            input,
        )
    known = tl.is_constant(lengths)
    if known:
        require_setting(min(lengths) > 0, "every length must be positive, but they are {}", lengths)
        require_setting(
            not enforce_sorted or list(lengths) == sorted(lengths, reverse=True),
            "the lengths {} must decrease, unless enforce_sorted=False",
            lengths,
        )
    if tl.is_constant(len(lengths)):
        batch = len(lengths)
    data = result((sum(lengths) if known else tl.some_size(),) + shape[2:], tl.dtype(input), input)
    batch_sizes = create((_longest(lengths),), "int64", device="cpu")
    batch_sizes._first = batch
    order = None if enforce_sorted else create((batch,), "int64", device=tl.device(input))
    return PackedSequence(data, batch_sizes, order, order)


def pad_packed_sequence(sequence, batch_first=False, padding_value=0.0, total_length=None):
    if tl.is_tensor(sequence):
        tl.fail("invalid-argument", "expected a PackedSequence, but got {}", sequence)
    batch, steps = packed_batch_size(sequence), tl.size(sequence.batch_sizes, 0)
    if total_length is not None:
        require_setting(
            total_length >= steps,
            "total_length ({}) is less than the longest sequence ({})",
            total_length,
            steps,
        )
        steps = tl.as_int(total_length)
    shape = ((batch, steps) if batch_first else (steps, batch)) + tl.shape(sequence.data)[1:]
    return result(shape, tl.dtype(sequence.data), sequence.data), create((batch,), "int64", device="cpu")


def pad_sequence(sequences, batch_first=False, padding_value=0.0, padding_side="right"):
    sequences = tl.map_items(tensor, sequences)
    require_setting(len(sequences) > 0, "there are no sequences to pad")
    first = sequences[0]
    cell = tl.require_rank(first, 1, None, "a sequence")[1:]
    tl.map_items(lambda sequence: tl.broadcast_to(tl.shape(sequence)[1:], cell), sequences)
    batch, steps = len(sequences), _longest(tl.map_items(lambda sequence: tl.size(sequence, 0), sequences))
    return result(
        ((batch, steps) if batch_first else (steps, batch)) + cell, tl.dtype(first), first, contiguous=True
    )


def pack_sequence(sequences, enforce_sorted=True):
    lengths = tl.map_items(lambda sequence: tl.size(sequence, 0), sequences)
    return pack_padded_sequence(pad_sequence(sequences), lengths, enforce_sorted=enforce_sorted)


def unpad_sequence(padded_sequences, lengths, batch_first=False):
    cell = tl.shape(padded_sequences)[2:]
    return list(
        tl.map_items(lambda length: tl.like(padded_sequences, shape=(length,) + cell), tl.as_shape(lengths))
    )


def unpack_sequence(packed_sequences):
    return unpad_sequence(*pad_packed_sequence(packed_sequences))
