import _inert

add_start_docstrings = add_start_docstrings_to_model_forward = add_end_docstrings = _inert.decorator_factory
add_code_sample_docstrings = replace_return_docstrings = _inert.decorator_factory
copy_func = _inert.unchanged
