import tensorls as tl

from ._tensor import Tensor


class EagerParamBase(Tensor):
    """A parameter. Paddle and its users hang further attributes on these."""

    __complete__ = False

    @tl.forwards
    def __new__(cls, *arguments, **options):
        data = arguments[0] if arguments else options.get("data")
        return tl.like(data, cls=cls, contents=None) if tl.is_tensor(data) else Tensor.__new__(cls)


class ParamAttr:
    @tl.forwards
    def __init__(
        self,
        name=None,
        initializer=None,
        learning_rate=1.0,
        regularizer=None,
        trainable=True,
        do_model_average=True,
        need_clip=True,
    ):
        self.name, self.initializer, self.trainable = name, initializer, trainable
        self.learning_rate, self.regularizer = learning_rate, regularizer
