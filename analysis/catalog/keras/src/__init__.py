"""The private names under which Keras's own applications import what the catalog describes."""

from keras import activations, backend, initializers, models, random

__installed__ = ("applications",)
