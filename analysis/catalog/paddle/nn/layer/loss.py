import tensorls as tl

from .. import functional as F
from .layers import _Applied


class _Loss(_Applied):
    @tl.aliases(target="label", logit="input")
    def forward(self, input, label):
        return type(self)._function(input, label, *self._settings, **self._options)


class _LossOfMore(_Applied):
    def forward(self, *inputs, **named):
        return type(self)._function(*inputs, *self._settings, **named, **self._options)


class MSELoss(_Loss):
    _function = F.mse_loss


class L1Loss(_Loss):
    _function = F.l1_loss


class SmoothL1Loss(_Loss):
    _function = F.smooth_l1_loss


class BCELoss(_Loss):
    _function = F.binary_cross_entropy


class BCEWithLogitsLoss(_Loss):
    _function = F.binary_cross_entropy_with_logits


class KLDivLoss(_Loss):
    _function = F.kl_div


class CrossEntropyLoss(_Loss):
    _function = F.cross_entropy


class NLLLoss(_Loss):
    _function = F.nll_loss


class HingeEmbeddingLoss(_Loss):
    _function = F.hinge_embedding_loss


class SoftMarginLoss(_Loss):
    _function = F.soft_margin_loss


class PoissonNLLLoss(_Loss):
    _function = F.poisson_nll_loss


class MultiLabelSoftMarginLoss(_Loss):
    _function = F.multi_label_soft_margin_loss


class MarginRankingLoss(_LossOfMore):
    _function = F.margin_ranking_loss


class GaussianNLLLoss(_LossOfMore):
    _function = F.gaussian_nll_loss


class CosineEmbeddingLoss(_LossOfMore):
    _function = F.cosine_embedding_loss


class TripletMarginLoss(_LossOfMore):
    _function = F.triplet_margin_loss


class CTCLoss(_LossOfMore):
    _function = F.ctc_loss


class CosineSimilarity(_LossOfMore):
    _function = F.cosine_similarity


class PairwiseDistance(_LossOfMore):
    _function = F.pairwise_distance
