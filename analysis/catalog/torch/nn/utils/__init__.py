import tensorls as tl
from torch._core import result

from . import parametrizations, parametrize, rnn
from .clip_grad import clip_grad_norm, clip_grad_norm_, clip_grad_value_, get_total_norm
from .parametrizations import _reparametrize

weight_norm = remove_weight_norm = spectral_norm = remove_spectral_norm = _reparametrize


@tl.forwards
def skip_init(module_cls, *args, **kwargs):
    return module_cls(*args, **kwargs)


def parameters_to_vector(parameters):
    parameters = list(parameters)
    return result(
        (sum(tl.numel(parameter) for parameter in parameters),), tl.dtype(parameters[0]), parameters[0]
    )


@tl.forwards
def vector_to_parameters(vec, parameters):
    pass


def fuse_conv_bn_eval(conv, bn, transpose=False):
    fused = tl.clone(conv)
    fused.bias = tl.like(conv.weight, shape=(bn.num_features,))
    return fused


fuse_linear_bn_eval = fuse_conv_bn_eval
