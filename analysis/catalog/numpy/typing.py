from ._ndarray import ndarray as NDArray
