"""The registry is filled by importing every model file. Here a builder is found by its name instead."""

import _inert
import tensorls as tl

register_model = _inert.decorator_factory


def get_model_builder(name):
    if not tl.is_constant(name):
        return tl.unknown()
    for package in ("", ".segmentation", ".detection", ".video", ".optical_flow"):
        found = tl.find_definition(tl.import_module("torchvision.models" + package), name.lower())
        if found is not None:
            return found
    return tl.unknown()
