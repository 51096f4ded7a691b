import tensorls as tl
import torch
from tensorls.tracing import note_effect
from torch._plumbing import do_nothing, unchanged

required = object()
_use_grad_for_differentiable = unchanged


class Optimizer:
    @tl.forwards
    def __init__(self, params, defaults):
        self.defaults = defaults
        self.state = tl.unknown()
        self.param_groups = []
        if tl.certainly(isinstance(params, torch.Tensor)):
            tl.fail("invalid-argument", "expected an iterable of parameters, such as a list, not {}", params)
        if tl.certainly(callable(params) and not hasattr(params, "__iter__")):
            tl.fail(
                "invalid-argument",
                "expected an iterable of parameters, such as `model.parameters()`, not {}",
                params,
            )
        params = list(params)
        if tl.certainly(len(params) == 0):
            tl.fail("invalid-argument", "the list of parameters is empty")
        for group in params if isinstance(params[0], dict) else [{"params": params}]:
            self.add_param_group(group)

    def add_param_group(self, param_group):
        params = param_group["params"]
        params = [params] if isinstance(params, torch.Tensor) else list(params)
        for param in params if tl.is_exact(params) else ():
            if tl.certainly(isinstance(param, (list, torch.nn.Module)) or type(param).__name__ == "generator"):
                tl.fail("invalid-argument", "each parameter must be a tensor, not {}; join them in one flat list", param)
            if tl.is_tensor(param) and tl.certainly(param._is_computed and not param._is_leaf and param.requires_grad):
                tl.fail(
                    "autograd-misuse",
                    "{} was computed from another tensor, so it cannot be optimised; call .requires_grad_() last",
                    param,
                )
        # Schedulers and algorithms write to a group, so only its parameters stay known.
        self.param_groups.append(_Group(params))

    @tl.forwards
    def step(self, closure=None):
        note_effect("optimizer")
        if closure is None:
            return None
        with torch.enable_grad():
            return closure()

    def zero_grad(self, set_to_none=True):
        note_effect("optimizer")

    def state_dict(self):
        return {"state": tl.unknown(), "param_groups": tl.unknown()}

    load_state_dict = do_nothing


class _Group:
    def __init__(self, params):
        self._params = params

    def __getitem__(self, key):
        return self._params if key == "params" else tl.unknown()

    __setitem__ = do_nothing
