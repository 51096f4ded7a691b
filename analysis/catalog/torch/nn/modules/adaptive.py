from collections import namedtuple

import tensorls as tl
from torch._core import tensor
from torch._plumbing import do_nothing

from ..functional._checks import require_shape
from .container import ModuleList, Sequential
from .linear import Linear
from .module import Module

_ASMoutput = namedtuple("_ASMoutput", ["output", "loss"])


class AdaptiveLogSoftmaxWithLoss(Module):
    def __init__(
        self, in_features, n_classes, cutoffs, div_value=4.0, head_bias=False, device=None, dtype=None
    ):
        self.in_features, self.n_classes, self.div_value, self.head_bias = (
            in_features,
            n_classes,
            div_value,
            head_bias,
        )
        self.cutoffs = list(cutoffs) + [n_classes]
        self.shortlist_size = self.cutoffs[0]
        self.n_clusters = len(self.cutoffs) - 1
        self.head_size = self.shortlist_size + self.n_clusters
        self.head = Linear(in_features, self.head_size, head_bias, device, dtype)
        self.tail = ModuleList()
        for i in range(self.n_clusters):
            width = int(in_features // div_value ** (i + 1))
            self.tail.append(
                Sequential(
                    Linear(in_features, width, False, device, dtype),
                    Linear(width, self.cutoffs[i + 1] - self.cutoffs[i], False, device, dtype),
                )
            )

    reset_parameters = do_nothing

    def forward(self, input_, target_):
        batch = tl.require_rank(tensor(input_), 1, 2)[:-1]
        require_shape(tensor(target_), batch, "the target")
        scores = self.head(input_)
        return _ASMoutput(tl.like(scores, shape=batch), tl.like(scores, shape=()))

    def log_prob(self, input):
        return tl.like(self.head(input), shape=(tl.require_rank(input, 2, 2)[0], self.n_classes))

    def predict(self, input):
        return self.log_prob(input).argmax(1)
