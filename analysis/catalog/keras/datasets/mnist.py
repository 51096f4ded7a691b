from . import _splits


def load_data(path="mnist.npz"):
    return _splits((28, 28), (), (60000, 10000))
