from jax.nn.initializers import *


def zeros_init():
    return zeros


ones_init = zeros_init
