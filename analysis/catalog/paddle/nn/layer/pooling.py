from .. import functional as F
from .layers import _Applied


class MaxPool1D(_Applied):
    _function = F.max_pool1d


class MaxPool2D(_Applied):
    _function = F.max_pool2d


class MaxPool3D(_Applied):
    _function = F.max_pool3d


class AvgPool1D(_Applied):
    _function = F.avg_pool1d


class AvgPool2D(_Applied):
    _function = F.avg_pool2d


class AvgPool3D(_Applied):
    _function = F.avg_pool3d


class LPPool1D(_Applied):
    _function = F.lp_pool1d


class LPPool2D(_Applied):
    _function = F.lp_pool2d


class AdaptiveAvgPool1D(_Applied):
    _function = F.adaptive_avg_pool1d


class AdaptiveAvgPool2D(_Applied):
    _function = F.adaptive_avg_pool2d


class AdaptiveAvgPool3D(_Applied):
    _function = F.adaptive_avg_pool3d


class AdaptiveMaxPool1D(_Applied):
    _function = F.adaptive_max_pool1d


class AdaptiveMaxPool2D(_Applied):
    _function = F.adaptive_max_pool2d


class AdaptiveMaxPool3D(_Applied):
    _function = F.adaptive_max_pool3d


class _Unpool(_Applied):
    def forward(self, x, indices):
        return type(self)._function(x, indices, *self._settings, **self._options)


class MaxUnPool1D(_Unpool):
    _function = F.max_unpool1d


class MaxUnPool2D(_Unpool):
    _function = F.max_unpool2d


class MaxUnPool3D(_Unpool):
    _function = F.max_unpool3d


AdaptiveMaxPool1d, AdaptiveMaxPool2d, AdaptiveMaxPool3d = (
    AdaptiveMaxPool1D,
    AdaptiveMaxPool2D,
    AdaptiveMaxPool3D,
)
LPPool1d, LPPool2d = LPPool1D, LPPool2D
