"""TensorFlow."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from .framework import TRACED, Elements, Framework, Parameter, Tensor, cuda_devices, device_index


class TensorFlowElements(Elements):
    def __init__(self, tensor: Any, tf: Any) -> None:
        ops = SimpleNamespace(
            isnan=tf.math.is_nan,
            isfinite=tf.math.is_finite,
            count_nonzero=tf.math.count_nonzero,
            sum=tf.reduce_sum,
            min=tf.reduce_min,
            max=tf.reduce_max,
        )
        super().__init__(tensor, tensor.dtype.name, ops)
        self._tf = tf

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Outside any graph or gradient tape."""
        with self._tf.init_scope(), self._tf.device(self.array.device):
            yield

    def wait(self) -> None:
        if "GPU" in self.array.device:
            _wait(self._tf)

    def reals(self, part: Any) -> Any:
        tf = self._tf
        if self.dtype.startswith("float8"):
            part = tf.cast(part, tf.float32)
        return tf.reshape(tf.cast(tf.abs(part) if self.is_complex else part, tf.float64), [-1])

    def where(self, mask: Any, reals: Any, otherwise: float) -> Any:
        return self._tf.where(mask, reals, self._tf.constant(otherwise, reals.dtype))

    def bin_counts(self, positions: Any, count: int) -> list[int]:
        tf = self._tf
        # tf.math.bincount is refused on a GPU once the program has asked for determinism.
        bins = tf.cast(positions, tf.int32)
        return [int(tf.math.count_nonzero(tf.equal(bins, each))) for each in range(count)]

    def to_python(self, part: Any) -> Any:
        return sys.modules["numpy"].asarray(part).tolist()


def _wait(tf: Any) -> None:
    with tf.init_scope():
        tf.test.experimental.sync_devices()


class TensorFlow(Framework):
    title = "TensorFlow"

    def configure(self) -> None:
        self.module.config.run_functions_eagerly(True)
        self.module.random.set_seed(0)

    def start(self, device: str) -> None:
        self.module.ones(2) + 1

    def has_started(self) -> bool:
        context = sys.modules["tensorflow.python.eager.context"].context_safe()
        return context is not None and context._context_handle is not None

    def accelerators(self) -> list[str]:
        count = len(self.module.config.list_physical_devices("GPU"))
        return ["mps"][:count] if sys.platform.startswith("darwin") else cuda_devices(count)

    def use(self, device: str) -> None:
        config = self.module.config
        chosen = config.list_physical_devices("GPU")[device_index(device)]
        # Operations go to the first visible GPU.
        if config.get_visible_devices("GPU")[:1] != [chosen]:
            config.set_visible_devices([chosen], "GPU")

    def _gpus(self) -> list[Any]:
        return list(self.module.config.list_logical_devices("GPU")) if self.has_started() else []

    def wait(self) -> None:
        if self._gpus():
            _wait(self.module)

    def peak_gpu_bytes(self) -> int | None:
        return sum(self.module.config.experimental.get_memory_info(gpu.name)["peak"] for gpu in self._gpus())

    def _device(self, name: str) -> str | None:
        spec = self.module.DeviceSpec.from_string(name)
        if spec.device_type != "GPU":
            return str(spec.device_type).lower() if spec.device_type else None
        config = self.module.config
        visible = config.get_visible_devices("GPU")
        physical = visible[min(spec.device_index, len(visible) - 1)]
        index: int = config.list_physical_devices("GPU").index(physical)
        return self.accelerators()[index]

    def tensor(self, value: Any) -> Tensor | None:
        tf = self.module
        if not isinstance(value, (tf.Tensor, tf.Variable, tf.SparseTensor, tf.RaggedTensor)):
            return None
        label = next(
            name
            for name in ("Variable", "SparseTensor", "RaggedTensor", "Tensor")
            if isinstance(value, getattr(tf, name))
        )
        shape = [None] if value.shape.rank is None else value.shape.as_list()
        if label == "Variable":
            with tf.init_scope():
                stored = tf.convert_to_tensor(value)
        else:
            stored = (
                value.flat_values if label == "RaggedTensor" else value if label == "Tensor" else value.values
            )
        tensor = Tensor("tensorflow", label, shape, value.dtype.name, self._device(stored.device), None)
        if not isinstance(stored, tf.__internal__.EagerTensor):
            tensor.note = TRACED
            return tensor
        tensor.elements = elements = TensorFlowElements(stored, tf)
        if elements.is_numeric:
            tensor.bytes = stored.shape.num_elements() * stored.dtype.size
        if label == "SparseTensor":
            tensor.bytes = (tensor.bytes or 0) + 8 * value.indices.shape.num_elements()
            tensor.set_sparse(
                elements, lambda: TensorFlowElements(tf.sparse.to_dense(tf.sparse.reorder(value)), tf)
            )
        return tensor

    def parameters(self, value: Any) -> list[Parameter] | None:
        if not isinstance(value, self.module.Module):
            return None
        return [(each.name.removesuffix(":0"), each, each.trainable) for each in value.variables]
