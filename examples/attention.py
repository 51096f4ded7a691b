"""Self-attention over image patches, with no annotations. Try `tensorls shapes` on it."""

import torch
from torch import nn


class PatchAttention(nn.Module):
    def __init__(self, width, heads, classes):
        super().__init__()
        self.heads = heads
        self.embed = nn.Conv2d(3, width, kernel_size=16, stride=16)
        self.qkv = nn.Linear(width, 3 * width)
        self.classify = nn.Linear(width, classes)

    def forward(self, images):
        grid = self.embed(images)
        tokens = grid.flatten(2).transpose(1, 2)
        batch, length, width = tokens.shape
        qkv = self.qkv(tokens).view(batch, length, 3, self.heads, -1)
        q, k, v = qkv.permute(2, 0, 3, 1, 4)
        scores = q @ k.transpose(-2, -1) / q.size(-1) ** 0.5
        mixed = scores.softmax(dim=-1) @ v
        merged = mixed.transpose(1, 2).reshape(batch, length, width)
        return self.classify(merged.mean(dim=1))


model = PatchAttention(width=192, heads=6, classes=10)
logits = model(torch.randn(8, 3, 224, 224))
labels = logits.argmax(dim=-1)
