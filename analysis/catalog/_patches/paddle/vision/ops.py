"""Its relative imports would reach the installed `paddle.nn` rather than the catalog's."""

import paddle.nn as _nn

BatchNorm2D = _nn.BatchNorm2D
Conv2D = _nn.Conv2D
Layer = _nn.Layer
ReLU = _nn.ReLU
Sequential = _nn.Sequential
Normal = _nn.initializer.Normal
