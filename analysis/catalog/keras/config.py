from .backend import backend, epsilon, floatx, image_data_format, set_epsilon, set_floatx, set_image_data_format
from .mixed_precision import dtype_policy, set_dtype_policy
