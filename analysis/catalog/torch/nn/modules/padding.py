from .. import functional as F
from .module import Module
from .utils import _ntuple


class _PadNd(Module):
    def __init__(self, padding):
        self.padding = _ntuple(2 * self._spatial)(padding)

    def forward(self, input):
        return F.pad(input, self.padding, self._mode)


class _ConstantPadNd(_PadNd):
    _mode = "constant"

    def __init__(self, padding, value):
        _PadNd.__init__(self, padding)
        self.value = value


class ConstantPad1d(_ConstantPadNd):
    _spatial = 1


class ConstantPad2d(_ConstantPadNd):
    _spatial = 2


class ConstantPad3d(_ConstantPadNd):
    _spatial = 3


class ZeroPad1d(ConstantPad1d):
    def __init__(self, padding):
        _ConstantPadNd.__init__(self, padding, 0.0)


class ZeroPad2d(ConstantPad2d):
    def __init__(self, padding):
        _ConstantPadNd.__init__(self, padding, 0.0)


class ZeroPad3d(ConstantPad3d):
    def __init__(self, padding):
        _ConstantPadNd.__init__(self, padding, 0.0)


class ReflectionPad1d(_PadNd):
    _mode, _spatial = "reflect", 1


class ReflectionPad2d(_PadNd):
    _mode, _spatial = "reflect", 2


class ReflectionPad3d(_PadNd):
    _mode, _spatial = "reflect", 3


class ReplicationPad1d(_PadNd):
    _mode, _spatial = "replicate", 1


class ReplicationPad2d(_PadNd):
    _mode, _spatial = "replicate", 2


class ReplicationPad3d(_PadNd):
    _mode, _spatial = "replicate", 3


class CircularPad1d(_PadNd):
    _mode, _spatial = "circular", 1


class CircularPad2d(_PadNd):
    _mode, _spatial = "circular", 2


class CircularPad3d(_PadNd):
    _mode, _spatial = "circular", 3
