"""Python's operators on tensors, and the methods that only change a tensor in place."""

import tensorls as tl
from tensorls.tracing import note_effect
from tensorls.mistaken import forget_nothing

from . import _creation
from ._core import INEXACT, TORCH, store, written


def _stranger(value, refuses):
    """What an operand that is neither a tensor nor a number counts as. None leaves it to its own class."""
    if not tl.is_tensor(value):
        if refuses and (value is None or isinstance(value, (tuple, list, dict))):
            tl.fail("invalid-argument", "a tensor cannot be combined with {}", value)
        return None
    if type(value).__name__ != "ndarray":
        return None
    if tl.certainly(tl.rank(value) == 0):
        return _creation._number(value)
    if not tl.is_exact(tl.shape(value)):
        return tl.unknown()
    # NumPy does the work, and promotes in its own way unless the dtypes leave no choice.
    array = _creation.from_numpy(tl.like(value))
    return array if tl.certainly(tl.dtype_kind(value) == "float") else tl.like(array, dtype=tl.unknown())


def operator(function, refuses=True):
    def method(self, other):
        if not tl.is_operand(TORCH, other):
            other = _stranger(other, refuses)
            if other is None:
                return NotImplemented
        value = function(self, other)
        if self._is_leaf is True and tl.is_tensor(value):
            value._is_computed = True
        return value

    return method


def arithmetic(gives, accepts=None, op=None, refuses=True):
    """As `operator`, with one call less for the usual operands."""
    general = operator(
        lambda self, other: tl.elementwise(TORCH, gives, self, other, accepts=accepts), refuses
    )

    def method(self, other):
        if not tl.is_operand(TORCH, other):
            return general(self, other)
        value = tl.elementwise(TORCH, gives, self, other, accepts=accepts, op=op)
        if self._is_leaf is True:
            value._is_computed = True
        return value

    return method


def matrix_product(method):
    """NumPy does the work for an array, and promotes where torch would refuse."""

    def product(self, other):
        if tl.is_tensor(other) and type(other).__name__ == "ndarray":
            return _creation.from_numpy(self.__array__() @ other)
        return method(self, other)

    return product


def reflected(function):
    return operator(lambda self, other: function(other, self))


def augmented(method):
    def in_place(self, other):
        value = method(self, other)
        return value if value is NotImplemented else store(self, value)

    return in_place


def reshaping(function):
    """`unsqueeze_` from `unsqueeze`."""

    def twin(self, *arguments, **options):
        return tl.update(self, function(self, *arguments, **options))

    return twin


def overwriting(function):
    """An in-place twin that keeps the dtype, whatever the function gives."""

    def twin(self, *arguments, **options):
        tl.broadcast_to(function(self, *arguments, **options), self)
        return written(self)

    return twin


def filling(accepts=None):
    def method(self, *arguments, **options):
        tl.require_dtype(self, accepts)
        return written(self)

    return method


@tl.aliases(other="src")
def copy_(self, src, non_blocking=False):
    tl.broadcast_to(src, self)
    return written(self, src)


def resize_(self, *sizes, size=None, memory_format=None):
    return tl.update(self, shape=tl.as_shape(sizes if size is None else size))


@tl.aliases(the_template="tensor")
def resize_as_(self, tensor, *, memory_format=None):
    return tl.update(self, shape=tl.shape(tensor))


def set_(self, *arguments, **options):
    known = tl.certainly(len(arguments) == 1) and tl.is_tensor(arguments[0]) and not options
    return tl.update(self, shape=tl.shape(arguments[0] if known else tl.unknown()))


def requires_grad_(self, requires_grad=True):
    if requires_grad is True:
        tl.require_dtype(self, INEXACT, "a tensor that requires grad")
    if tl.field(self, "requires_grad") is False:
        self._is_leaf = True
    if self._is_computed and tl.field(self, "requires_grad") is not True:
        self._is_computed = False
    return tl.update(self, requires_grad=bool(requires_grad))


def keep_grads(inputs):
    """The tensors that a backward pass names get a gradient, leaves or not."""
    if inputs is not None and not tl.is_unknown(inputs):
        for input in (inputs,) if tl.is_tensor(inputs) else inputs:
            if tl.is_tensor(input):
                input.retain_grad()


def backward(self, gradient=None, retain_graph=None, create_graph=False, inputs=None):
    note_effect("backward")
    if (
        tl.certainly(not tl.field(self, "requires_grad") and not TORCH.grad_through_views)
        and not tl.caller_invented()
    ):
        tl.fail(
            "autograd-misuse",
            "{} does not require grad: it was detached, made under torch.no_grad(), "
            "or computed from nothing that requires grad",
            self,
        )
    if gradient is None and tl.certainly(tl.numel(self) != 1):
        tl.fail(
            "autograd-misuse",
            "it needs a tensor of one element, but this is {}; reduce it with .mean() or .sum()",
            self,
        )
    keep_grads(inputs)
    forget_nothing()  # Backward hooks are not run.
    if tl.certainly(self._is_spent):
        tl.fail(
            "autograd-misuse",
            "an earlier backward() has freed the graph of {}; compute it again, or pass retain_graph=True there",
            self,
        )
    if self._saves_tensors and inputs is None and not (create_graph if retain_graph is None else retain_graph):
        self._is_spent = True
