"""Compiled kernels that libraries call."""

from tensorls.vision import kernels as torchvision
