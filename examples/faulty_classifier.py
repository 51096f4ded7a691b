"""A classifier sized for 28x28 images and given 32x32 ones. Try `tensorls check` on it."""

import torch
from torch import nn


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2d(3, 16, 5), nn.ReLU(), nn.MaxPool2d(2))
        self.head = nn.Linear(16 * 12 * 12, 10)

    def forward(self, images):
        features = self.features(images)
        return self.head(features.flatten(1))


logits = Classifier()(torch.randn(64, 3, 32, 32))
