"""Sublayers, parameters and buffers are plain attributes, found when they are asked for."""

import _inert
import tensorls as tl
from tensorls.layers.hooks import add_hook, call_with_hooks, hook_table
from tensorls.layers.members import MemberView, distinct, qualified

from paddle._core import ALIASES, PADDLE
from paddle._creation import create_parameter
from paddle._parameter import EagerParamBase
from paddle._tensor import Tensor

_ANY_KEYWORDS = 4  # The kind of a `**options` parameter.


@tl.forwards
def require_layer(value):
    if tl.certainly(value is not None and not isinstance(value, Layer)):
        tl.fail("invalid-argument", "expected an instance of nn.Layer, but got {}", value)


def _values(pairs):
    return list(tl.map_items(lambda pair: pair[1], pairs))


def _tree(layer, prefix):
    found = [(prefix, layer)]
    if not tl.is_unknown(layer):
        for name, child in layer._children():
            found += _tree(child, qualified(prefix, name))
    return found


def _converter(dtype):
    def convert(self, excluded_layers=None):
        return self._cast(dtype if excluded_layers is None and dtype == "float64" else tl.unknown())

    return convert


class Layer:
    __complete__ = True

    training = True
    _hook_tables = None
    _full_name = tl.some_str()

    @tl.forwards
    def __init__(self, name_scope=None, dtype="float32"):
        tl.object_setattr(self, "training", True)
        tl.object_setattr(self, "_dtype", dtype)

    @tl.forwards
    def __check_write__(self, name, value):
        if tl.is_unknown(value) or not tl.certainly(isinstance(value, (Layer, EagerParamBase))):
            return
        own_bases = [base for base in type(self).__mro__ if base.__module__.startswith("paddle.")]
        if tl.certainly(
            own_bases == [Layer] and "_dtype" not in tl.vars(self) and not hasattr(self, "no such member")
        ):
            tl.fail("member-misuse", "{} is assigned before super().__init__() has been called", name)

    def __missing_member__(self, name):
        if (
            name.startswith("_")
            or tl.inputs_invented()
            or tl.source_defines("paddle/nn/layer/layers.py", "Layer", name)
        ):
            return tl.unknown()
        nearest = tl.nearest(
            name, [key for key, _ in (*self._members(), *tl.slots(Layer)) if tl.is_constant(key)]
        )
        if nearest is None:
            tl.fail("unknown-member", "{} has no member {}", type(self).__name__, name)
        tl.fail("unknown-member", "{} has no member {}; did you mean {}?", type(self).__name__, name, nearest)

    @tl.forwards
    def __call__(self, *args, **kwargs):
        if self._hook_tables is None:
            return self.forward(*args, **kwargs)
        return call_with_hooks(self, args, kwargs)

    @tl.forwards
    def forward(self, *args, **kwargs):
        if not tl.inputs_invented():
            tl.fail("unknown-member", "{} is called, but defines no `forward`", type(self).__name__)
        return tl.unknown()

    def _members(self):
        return tl.slots(self)

    def _children(self):
        """An attribute of which nothing is known may be a sublayer."""
        return [pair for pair in self._members() if isinstance(pair[1], Layer)]

    def _tensors(self, wanted):
        return [
            pair for pair in self._members() if tl.certainly(isinstance(pair[1], Tensor)) and wanted(pair[1])
        ]

    @property
    def _sub_layers(self):
        return MemberView(self, self._children(), self.add_sublayer)

    @tl.forwards
    def create_parameter(
        self, shape, attr=None, dtype=None, is_bias=False, default_initializer=None, device=None
    ):
        return create_parameter(shape, dtype, attr=False if attr is False else None)

    @tl.forwards
    def add_module(self, name, module):
        require_layer(module)
        tl.object_setattr(self, name, module)

    @tl.forwards
    def add_sublayer(self, name, sublayer):
        self.add_module(name, sublayer)
        return sublayer

    @tl.forwards
    def add_parameter(self, name, parameter):
        tl.object_setattr(self, name, parameter)
        return parameter

    @tl.forwards
    @tl.aliases(persistent="persistable")
    def register_buffer(self, name, tensor, persistable=True):
        tl.object_setattr(self, name, tensor)

    @tl.forwards
    def register_parameter(self, name, param):
        self.add_parameter(name, param)

    def named_children(self):
        return tl.generator(distinct(self._children()))

    def children(self):
        return tl.generator(_values(self.named_children()))

    def named_sublayers(self, prefix="", include_self=False, layers_set=None, remove_duplicate=True):
        found = _tree(self, prefix)[0 if include_self else 1 :]
        return tl.generator(distinct(found) if remove_duplicate else found)

    def sublayers(self, include_self=False):
        return _values(self.named_sublayers(include_self=include_self))

    def named_modules(self, memo=None, prefix="", remove_duplicate=True):
        return self.named_sublayers(prefix, True, None, remove_duplicate)

    def modules(self):
        return tl.generator(self.sublayers(True))

    @tl.aliases(recurse="include_sublayers")
    def named_parameters(self, prefix="", include_sublayers=True, remove_duplicate=True):
        found = []
        for path, layer in _tree(self, prefix) if include_sublayers else [(prefix, self)]:
            if tl.is_unknown(layer):
                found.extend(tl.some_items((tl.some_str(), layer)))
            else:
                own = layer._tensors(lambda value: isinstance(value, EagerParamBase))
                found.extend([(qualified(path, name), value) for name, value in own])
        return tl.generator(distinct(found) if remove_duplicate else found)

    @tl.aliases(recurse="include_sublayers")
    def parameters(self, include_sublayers=True):
        return _values(self.named_parameters(include_sublayers=include_sublayers))

    @tl.forwards
    def apply(self, fn):
        for _, child in self._children():
            if not tl.is_unknown(child):
                child.apply(fn)
        fn(self)
        return self

    @tl.forwards
    def train(self, mode=True):
        for _, layer in _tree(self, ""):
            if not tl.is_unknown(layer):
                tl.object_setattr(layer, "training", mode)
        return self

    def eval(self):
        return self.train(False)

    def _cast(self, dtype):
        for _, layer in _tree(self, ""):
            for _, value in () if tl.is_unknown(layer) else layer._tensors(lambda value: True):
                tl.update(
                    value, dtype=dtype if tl.certainly(tl.dtype_kind(value) == "float") else tl.unknown()
                )
        return self

    @tl.forwards
    def to(self, device=None, dtype=None, blocking=None, non_blocking=None):
        return self if dtype is None else self._cast(PADDLE.dtype_of(dtype))

    def astype(self, dtype=None):
        return self.to(dtype=dtype)

    type = astype
    float = _converter("float32")
    double = _converter("float64")
    half = float16 = _converter("float16")
    bfloat16 = _converter("bfloat16")
    cpu = cuda = xpu = requires_grad_ = _inert.unchanged
    clear_gradients = zero_grad = _inert.nothing
    full_name = extra_repr = __repr__ = _inert.some_str
    state_dict = to_static_state_dict = set_state_dict = set_dict = load_dict = load_state_dict = (
        _inert.unknown
    )
    buffers = named_buffers = get_sublayer = get_submodule = get_parameter = get_buffer = _inert.unknown
    create_tensor = create_variable = register_state_dict_hook = _inert.unknown

    _forward_pre_hooks = hook_table("before")
    _forward_pre_hooks_with_kwargs = hook_table("before with keywords")
    _forward_post_hooks = hook_table("after")
    _forward_post_hooks_with_kwargs = hook_table("after with keywords")

    @tl.forwards
    def register_forward_pre_hook(self, hook, *, prepend=False, with_kwargs=False):
        return add_hook(
            self._forward_pre_hooks,
            hook,
            prepend,
            self._forward_pre_hooks_with_kwargs if with_kwargs else None,
        )

    @tl.forwards
    def register_forward_post_hook(self, hook, *, prepend=False, with_kwargs=False, always_call=False):
        return add_hook(
            self._forward_post_hooks,
            hook,
            prepend,
            self._forward_post_hooks_with_kwargs if with_kwargs else None,
        )

    register_forward_hook = register_forward_post_hook


def _require_keywords(function, keywords):
    parameters = tl.parameters(function)
    if parameters[-1][1] == _ANY_KEYWORDS:
        return
    names = [parameter[0] for parameter in parameters]
    for keyword in keywords:
        if keyword not in names and keyword not in ALIASES and keyword != "name":
            tl.fail("invalid-argument", "there is no keyword argument '{}'", keyword)


class _Applied(Layer):
    """A layer without weights. It hands its settings on to `_function`, after the inputs."""

    @tl.forwards
    def __init__(self, *settings, **options):
        self._settings, self._options = settings, options
        if tl.is_constant(tuple(options)):
            _require_keywords(type(self)._function, options)

    def forward(self, x):
        return type(self)._function(x, *self._settings, **self._options)

    def _children(self):
        return []
