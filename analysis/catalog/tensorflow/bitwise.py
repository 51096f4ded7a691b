from ._core import binary, unary

bitwise_and = bitwise_or = bitwise_xor = left_shift = right_shift = binary("int")
invert = unary("int")
