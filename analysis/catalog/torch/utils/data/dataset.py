from tensorls.data.datasets import *
