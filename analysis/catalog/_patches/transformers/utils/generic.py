import _inert

_register_model_output_pytree_node = _inert.nothing
