from tensorflow._tensor import BEHAVIOUR as _BEHAVIOUR


def experimental_enable_numpy_behavior(prefer_float32=False, dtype_conversion_mode="legacy"):
    _BEHAVIOUR.numpy = True
