import _inert
import tensorls as tl

load_pretrained = load_custom_pretrained = _inert.nothing


def resolve_pretrained_cfg(variant, pretrained_cfg=None, pretrained_cfg_overlay=None):
    # A caller that is not seen may replace the registry's entry or any field of it.
    if tl.is_unknown(pretrained_cfg) and tl.is_unknown(pretrained_cfg_overlay):
        return tl.unknown()
    return tl.original("resolve_pretrained_cfg")(variant, pretrained_cfg, pretrained_cfg_overlay)
