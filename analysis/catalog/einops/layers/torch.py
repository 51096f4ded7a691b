import tensorls as tl
import torch

from ..einops import rearrange, reduce, repeat


def _operand(value):
    return torch.as_tensor(value) if tl.is_unknown(value) else value


class Rearrange(torch.nn.Module):
    def __init__(self, pattern, **axes_lengths):
        super().__init__()
        self.pattern, self.axes_lengths = pattern, axes_lengths

    def forward(self, input):
        return rearrange(_operand(input), self.pattern, **self.axes_lengths)


class Reduce(torch.nn.Module):
    def __init__(self, pattern, reduction, **axes_lengths):
        super().__init__()
        self.pattern, self.reduction, self.axes_lengths = pattern, reduction, axes_lengths

    def forward(self, input):
        if self.reduction == "repeat":
            return repeat(_operand(input), self.pattern, **self.axes_lengths)
        return reduce(_operand(input), self.pattern, self.reduction, **self.axes_lengths)


class EinMix(torch.nn.Module):
    def __init__(self, pattern, weight_shape, bias_shape=None, **axes_lengths):
        super().__init__()
        self.pattern, self.axes_lengths = pattern, axes_lengths
        self.weight = torch.nn.Parameter(torch.empty([axes_lengths[name] for name in weight_shape.split()]))
        self.bias = None if bias_shape is None else tl.unknown()

    def forward(self, input):
        # Axes may both vanish and appear, so the shape passes through the names that the two sides share.
        left, right = self.pattern.split("->")
        before, after = [side.replace("(", " ").replace(")", " ").split() for side in (left, right)]
        shared = " ".join([name for name in before if name in after and not name.isdigit()])
        x = _operand(input)
        x = reduce(x, left + "->" + shared, "max", **self._lengths(before))
        return repeat(x, shared + "->" + right, **self._lengths(after)) * self.weight.sum()

    def _lengths(self, names):
        return {name: size for name, size in self.axes_lengths.items() if name in names}
