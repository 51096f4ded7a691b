import tensorls as tl
from tensorls.data import datasets as _datasets
from tensorls.data.datasets import *


class TensorDataset(_datasets.TensorDataset):
    __complete__ = True

    def __init__(self, *tensors):
        for tensor in tensors:
            if tl.is_tensor(tensor) and type(tensor).__name__ == "ndarray":
                tl.fail("invalid-argument", "expected torch tensors, but got {}; use torch.from_numpy", tensor)
        super().__init__(*tensors)
