import tensorls as tl
from torch._modes import autocast
from torch._plumbing import do_nothing, optional_decorator

custom_fwd = custom_bwd = optional_decorator


class GradScaler:
    __init__ = unscale_ = update = load_state_dict = do_nothing

    @tl.forwards
    def scale(self, outputs):
        return tl.like(outputs) if tl.is_tensor(outputs) else outputs

    @tl.forwards
    def step(self, optimizer, *args, **kwargs):
        return optimizer.step(*args, **kwargs)

    def get_scale(self):
        return tl.some_float()
