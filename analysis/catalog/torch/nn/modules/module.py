"""Children, parameters and buffers are plain attributes, found when they are asked for."""

import tensorls as tl
import torch
from collections import OrderedDict
from tensorls.layers.hooks import add_hook, call_with_hooks, hook_table, register_inert_hook
from tensorls.layers.members import MemberView, distinct, qualified
from torch._plumbing import do_nothing
from tensorls.mistaken import kept_nothing

from ..parameter import Parameter
from ._members import own_buffers, own_parameters
from ._state import _IncompatibleKeys, load_state, saved_tensors


@tl.forwards
def require_module(value):
    if tl.certainly(value is not None and not isinstance(value, Module)):
        tl.fail("invalid-argument", "expected an instance of nn.Module, but got {}", value)


@tl.forwards
def _is_known_layer(value):
    return not tl.is_unknown(value) and isinstance(value, Module)


def _add_descendants(module, prefix, found):
    found.append((prefix, module))
    if not tl.is_unknown(module):
        for name, child in module._children():
            _add_descendants(child, qualified(prefix, name), found)


def _values(pairs):
    return tl.generator(tl.map_items(lambda pair: pair[1], pairs))


def _converter(dtype):
    def convert(self):
        return self.to(dtype=getattr(torch, dtype))

    return convert


class Module:
    __complete_subclasses__ = True
    __constructed_slot__ = "training"

    training = True
    dump_patches = False
    call_super_init = False
    T_destination = _compiled_call_impl = _is_full_backward_hook = None
    _version = 1

    _buffer_names = ()
    _transient_names = ()  # Buffers that are left out of the state dict.
    _hook_tables = None
    _adapts_state = False
    _takes_any_member = False

    @tl.forwards
    def __init__(self, *args, **kwargs):
        tl.object_setattr(self, "training", True)

    @tl.forwards
    def __check_write__(self, name, value):
        if tl.is_unknown(value) or value is None or not tl.is_constant(name):
            return
        if name == "__class__":
            tl.object_setattr(self, "forward", tl.unknown())
            tl.object_setattr(self, "_takes_any_member", True)
        elif tl.certainly(isinstance(value, (Module, Parameter))):
            if _skipped_constructor(self):
                tl.fail("member-misuse", "{} is assigned before super().__init__() has been called", name)
        elif tl.certainly(isinstance(tl.vars(self).get(name), Parameter)) and not self._takes_any_member:
            if tl.certainly(not isinstance(value, Parameter)):
                tl.fail(
                    "member-misuse",
                    "{} is a parameter, so it takes an nn.Parameter or None, not {}",
                    name,
                    value,
                )
        elif tl.certainly(name in self._buffer_names and name in tl.vars(self) and isinstance(value, (list, int, float))):
            tl.fail("member-misuse", "{} is a buffer, so it takes a tensor or None, not {}", name, value)
        elif tl.certainly(isinstance(tl.vars(self).get(name), Module) and not isinstance(value, Module)):
            tl.fail(
                "member-misuse", "{} is a child module, so it takes an nn.Module or None, not {}", name, value
            )

    def __missing_member__(self, name):
        if self._takes_any_member or tl.inputs_invented() or _real_class_defines(type(self), name):
            return tl.unknown()
        names = [key for key, _ in self._members() if tl.is_constant(key)]
        nearest = tl.nearest(name, names + [key for key, _ in tl.slots(Module)])
        if nearest is None:
            tl.fail("unknown-member", "{} has no member {}", type(self).__name__, name)
        tl.fail("unknown-member", "{} has no member {}; did you mean {}?", type(self).__name__, name, nearest)

    def __lacks__(self, use):
        if use == "subscript" and tl.certainly(not hasattr(self, "no such member")) and not tl.caller_invented():
            tl.fail("member-misuse", "{} cannot be indexed", type(self).__name__)

    @tl.forwards
    def __call__(self, *args, **kwargs):
        if self._hook_tables is not None:
            return call_with_hooks(self, args, kwargs)
        output = self.forward(*args, **kwargs)
        if tl.certainly(output is None) and not tl.result_is_discarded():
            kept_nothing(type(self).__name__ + ".forward")
        return output

    _call_impl = _wrapped_call_impl = __call__

    @tl.forwards
    def forward(self, *args, **kwargs):
        # An invented receiver may be a mixin, whose next base has the method.
        if not tl.caller_invented():
            tl.fail("unknown-member", "{} is called, but defines no `forward`", type(self).__name__)
        return tl.unknown()

    # Members.

    def _members(self):
        return tl.slots(self)

    def _children(self):
        """An attribute of which nothing is known may be a child."""
        return list(tl.instances(self._members(), Module))

    @property
    def _modules(self):
        return MemberView(self, self._children(), self.add_module)

    @property
    def _parameters(self):
        return MemberView(
            self, own_parameters(self), lambda name, value: tl.object_setattr(self, name, value)
        )

    @property
    def _buffers(self):
        return MemberView(self, own_buffers(self), self._replace_buffer)

    @property
    def _non_persistent_buffers_set(self):
        return set(self._transient_names)

    @tl.forwards
    def add_module(self, name, module):
        require_module(module)
        tl.object_setattr(self, name, module)

    @tl.forwards
    def register_module(self, name, module):
        self.add_module(name, module)

    @tl.forwards
    def register_parameter(self, name, param):
        if tl.certainly(param is not None and not isinstance(param, Parameter)):
            tl.fail("invalid-argument", "expected an nn.Parameter or None, but got {}", param)
        tl.object_setattr(self, name, param)

    @tl.forwards
    def register_buffer(self, name, tensor, persistent=True):
        if tl.certainly(tensor is not None and not isinstance(tensor, torch.Tensor)):
            tl.fail("invalid-argument", "a buffer must be a tensor or None, not {}", tensor)
        self._replace_buffer(name, tensor)
        if not persistent:
            tl.object_setattr(self, "_transient_names", self._transient_names + (name,))

    @tl.forwards
    def _replace_buffer(self, name, tensor):
        tl.object_setattr(self, name, tensor)
        tl.object_setattr(self, "_buffer_names", self._buffer_names + (name,))

    def get_submodule(self, target):
        found = self
        for name in target.split(".") if target else ():
            found = (
                found[int(name)] if name.isdigit() and hasattr(found, "_position") else getattr(found, name)
            )
        return found

    get_parameter = get_buffer = get_submodule

    @tl.forwards
    def set_submodule(self, target, module, strict=False):
        path, _, name = target.rpartition(".")
        self.get_submodule(path).add_module(name, module)

    def named_children(self):
        return tl.generator(distinct(self._children()))

    def children(self):
        return _values(distinct(self._children()))

    def named_modules(self, memo=None, prefix="", remove_duplicate=True):
        found = []
        _add_descendants(self, prefix, found)
        return tl.generator(distinct(found) if remove_duplicate else found)

    def modules(self, remove_duplicate=True):
        return _values(self.named_modules(remove_duplicate=remove_duplicate))

    def _named_members(self, get_members_fn, prefix="", recurse=True, remove_duplicate=True):
        found = []
        for path, module in self.named_modules(None, prefix, False) if recurse else [(prefix, self)]:
            if tl.is_unknown(module):
                found.extend(tl.some_items((tl.some_str(), module)))
            else:
                found.extend([(qualified(path, name), value) for name, value in get_members_fn(module)])
        return tl.generator(distinct(found) if remove_duplicate else found)

    def named_parameters(self, prefix="", recurse=True, remove_duplicate=True):
        return self._named_members(own_parameters, prefix, recurse, remove_duplicate)

    def parameters(self, recurse=True):
        return _values(self.named_parameters(recurse=recurse))

    def named_buffers(self, prefix="", recurse=True, remove_duplicate=True):
        return self._named_members(own_buffers, prefix, recurse, remove_duplicate)

    def buffers(self, recurse=True):
        return _values(self.named_buffers(recurse=recurse))

    # Changes to the whole tree.

    @tl.forwards
    def apply(self, fn):
        for _, child in tl.possible_instances(self._members(), Module):
            if _is_known_layer(child):
                child.apply(fn)
        fn(self)
        return self

    @tl.forwards
    def _apply(self, fn, recurse=True):
        for name, value in self._members():
            if tl.is_unknown(value) or value is None:
                continue
            if isinstance(value, Module):
                if recurse:
                    value._apply(fn)
            elif isinstance(value, Parameter):
                moved = fn(value)
                tl.update(value, dtype=tl.dtype(moved), device=tl.device(moved))
            elif name in self._buffer_names or isinstance(value, torch.nn.Buffer):
                moved = fn(value)
                tl.object_setattr(self, name, tl.like(value, dtype=tl.dtype(moved), device=tl.device(moved)))
        return self

    @tl.forwards
    def to(self, *args, memory_format=None, **kwargs):
        def move(tensor):
            moved = tensor.to(*args, **kwargs) if args or kwargs else tensor
            if memory_format is not None:
                tl.update(tensor, contiguous=tl.unknown())
            if tl.certainly(tl.dtype_kind(tensor) in ("bool", "int")):
                return tl.like(moved, dtype=tl.dtype(tensor))
            return moved

        return self._apply(move)

    @tl.forwards
    def to_empty(self, *, device, recurse=True):
        return self._apply(lambda tensor: tensor.to(device=device), recurse)

    def type(self, dst_type):
        return self._apply(lambda tensor: tensor.type(dst_type))

    @tl.forwards
    def cuda(self, device=None):
        return self._apply(lambda tensor: tensor.cuda(device))

    def cpu(self):
        return self._apply(lambda tensor: tensor.cpu())

    def xpu(self, device=None):
        return self._apply(lambda tensor: tl.like(tensor, device=tl.unknown()))

    ipu = mtia = xpu
    float = _converter("float32")
    double = _converter("float64")
    half = _converter("float16")
    bfloat16 = _converter("bfloat16")

    @tl.forwards
    def train(self, mode=True):
        tl.object_setattr(self, "training", mode)
        for _, child in tl.possible_instances(self._members(), Module):
            if _is_known_layer(child):
                child.train(mode)
        return self

    def eval(self):
        return self.train(False)

    @tl.forwards
    def requires_grad_(self, requires_grad=True):
        for parameter in self.parameters():
            parameter.requires_grad_(requires_grad)
        return self

    def share_memory(self):
        return self

    def zero_grad(self, set_to_none=True):
        pass

    def compile(self, **options):
        torch.compiler._compile_in_place(self, **options)

    # State.

    def state_dict(self, *args, destination=None, prefix="", keep_vars=False):
        state = OrderedDict() if destination is None else destination
        for key, _, _, value in saved_tensors(self, prefix):
            state[key] = value if keep_vars else value.detach()
        return state

    @tl.forwards
    def load_state_dict(self, state_dict, strict=True, assign=False):
        if tl.certainly(isinstance(state_dict, Module) or type(state_dict).__name__ == "method"):
            tl.fail("invalid-argument", "expected a dict, as from model.state_dict(), but got {}", state_dict)
        return load_state(self, state_dict, strict, assign)

    def _loads_plainly(self):
        cls = type(self)
        return (
            not self._adapts_state
            and cls._load_from_state_dict is Module._load_from_state_dict
            and cls.get_extra_state is Module.get_extra_state
            and cls.state_dict is Module.state_dict
        )

    @tl.forwards
    def _register_state_hook(self, hook, *args, **options):
        tl.object_setattr(self, "_adapts_state", True)
        return register_inert_hook(self, hook)

    def get_extra_state(self):
        return tl.unknown()

    _load_from_state_dict = _save_to_state_dict = set_extra_state = __setstate__ = do_nothing
    register_state_dict_pre_hook = register_state_dict_post_hook = _register_state_dict_hook = (
        _register_state_hook
    )
    register_load_state_dict_pre_hook = register_load_state_dict_post_hook = _register_state_hook
    _register_load_state_dict_pre_hook = _register_state_hook

    # Hooks.

    _forward_pre_hooks = hook_table("before")
    _forward_pre_hooks_with_kwargs = hook_table("before with keywords")
    _forward_hooks = hook_table("after")
    _forward_hooks_with_kwargs = hook_table("after with keywords")

    @tl.forwards
    def register_forward_pre_hook(self, hook, *, prepend=False, with_kwargs=False):
        keywords = self._forward_pre_hooks_with_kwargs if with_kwargs else None
        return add_hook(self._forward_pre_hooks, hook, prepend, keywords)

    @tl.forwards
    def register_forward_hook(self, hook, *, prepend=False, with_kwargs=False, always_call=False):
        keywords = self._forward_hooks_with_kwargs if with_kwargs else None
        return add_hook(self._forward_hooks, hook, prepend, keywords)

    register_backward_hook = register_full_backward_hook = register_full_backward_pre_hook = (
        register_inert_hook
    )

    def _get_name(self):
        return self.__class__.__name__

    def extra_repr(self):
        return tl.some_str()

    __repr__ = extra_repr

    _backward_hooks = _backward_pre_hooks = _forward_hooks_always_called = _state_dict_hooks = tl.unknown()
    _state_dict_pre_hooks = _load_state_dict_pre_hooks = _load_state_dict_post_hooks = tl.unknown()
    _get_backward_hooks = _get_backward_pre_hooks = _maybe_warn_non_full_backward_hook = tl.unknown()
    _replicate_for_data_parallel = _slow_forward = __constants__ = tl.unknown()


def _skipped_constructor(module):
    """The catalog's own layers do not call Module.__init__, so only a class that extends Module itself can tell."""
    if not tl.certainly(tl.classes_under(module, "torch.") == (Module,)):
        return False
    has_unknown_base = hasattr(module, "no such member")
    return tl.certainly("training" not in tl.vars(module) and not has_unknown_base)


def _real_class_defines(cls, name):
    """Whether the installed release has a member that the catalog lacks."""
    for base in cls.__mro__:
        if base.__module__.startswith("torch.nn.modules."):
            if base is not Module and name.startswith("_"):
                return True
            if tl.source_defines(base.__module__.replace(".", "/") + ".py", base.__name__, name):
                return True
    return False
