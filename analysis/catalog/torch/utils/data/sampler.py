from tensorls.data.samplers import *
