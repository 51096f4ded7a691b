import tensorls as tl

from .parametrize import mark_reparametrized


def _reparametrize(module, name="weight", *args, **options):
    if not tl.is_unknown(module):
        getattr(module, name)
        mark_reparametrized(module, name)
    return module


weight_norm = spectral_norm = orthogonal = _reparametrize
