import tensorls as tl
from torch._core import TORCH

from .module import Module


class Flatten(Module):
    def __init__(self, start_dim=1, end_dim=-1):
        self.start_dim = start_dim
        self.end_dim = end_dim

    def forward(self, input):
        return tl.flatten(TORCH, input, self.start_dim, self.end_dim)


class Unflatten(Module):
    def __init__(self, dim, unflattened_size):
        self.dim = dim
        self.unflattened_size = unflattened_size

    def forward(self, input):
        return tl.unflatten(TORCH, input, self.dim, tl.as_shape(self.unflattened_size, -1))
