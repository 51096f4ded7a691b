from contextlib import nullcontext


def model_addition_debugger_context(model, *args, **options):
    """The original wraps every layer to log its values, and unwraps them at the end."""
    return nullcontext(model)
