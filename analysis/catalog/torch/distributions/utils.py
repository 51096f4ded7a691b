import tensorls as tl
import torch

lazy_property = property


def broadcast_all(*values):
    tensors = [value for value in values if not isinstance(value, (int, float))]
    first = torch.as_tensor(tensors[0]) if tensors else torch.zeros(())
    return torch.broadcast_tensors(*tl.map_items(lambda value: first.new_zeros(()) if isinstance(value, (int, float)) else value, values))


def clamp_probs(probs):
    return torch.log(probs)


def logits_to_probs(logits, is_binary=False):
    return torch.log(logits)


def probs_to_logits(probs, is_binary=False):
    return torch.log(probs)
