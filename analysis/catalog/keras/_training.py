"""`fit` and its kin trace one step on a symbolic batch of the data."""

import _inert
import tensorls as tl
from tensorflow import nest
from tensorflow._core import new
from tensorflow._function import concrete, trace
from tensorflow.data import Dataset

from . import losses
from ._core import SETTINGS, operand


def _batch_of(arrays):
    """A symbolic batch of the rows, and how many rows there are."""
    rows, count = tl.open_size("batch"), tl.some_size()
    for x in nest.flatten(arrays):
        if tl.is_tensor(x):
            count = tl.same_size(tl.require_rank(x, 1, None, "the data")[0], count,
                                 "all the data must have equally many samples, but there are {} and {}")
        elif x is not None:
            return tl.unknown(), tl.some_size()

    def batch(x):
        if x is None:
            return None
        dtype = SETTINGS.floatx if tl.certainly(tl.dtype_kind(x) == "float") else tl.dtype(x)
        return tl.like(operand(x), shape=(rows,) + tl.shape(x)[1:], dtype=dtype, traced=True, contents=None)

    return nest._map(batch, arrays), count


def _first_batch(x, y=None, sample_weight=None):
    if not tl.is_unknown(x) and isinstance(x, Dataset):
        return x._element, tl.some_size()
    return _batch_of(x if y is None else (x, y) if sample_weight is None else (x, y, sample_weight))


def _unpacked(data):
    if tl.is_unknown(data):
        return tl.unknown(), tl.unknown()
    return (data[0], data[1] if len(data) > 1 else None) if isinstance(data, tuple) else (data, None)


class Trainer:
    loss = None
    run_eagerly = False

    def compile(self, optimizer="rmsprop", loss=None, loss_weights=None, metrics=None, weighted_metrics=None,
                run_eagerly=False, steps_per_execution=1, jit_compile="auto", auto_scale_loss=True, **options):
        self.loss, self.run_eagerly = loss, run_eagerly
        self.optimizer = tl.unknown() if isinstance(optimizer, str) else optimizer

    def _check_loss(self, loss, y, y_pred):
        loss = losses.get(loss)
        if tl.is_tensor(y) and tl.is_tensor(y_pred) and not tl.is_unknown(loss) and callable(loss):
            (loss if isinstance(loss, losses.Loss) else losses._OfFunction(loss))(y, y_pred)

    def compute_loss(self, x=None, y=None, y_pred=None, sample_weight=None, training=True):
        if tl.is_unknown(y_pred) or tl.is_unknown(y) or tl.is_unknown(self.loss):
            pass
        elif not nest.is_nested(y_pred):
            self._check_loss(self.loss, y, y_pred)
        elif isinstance(y_pred, (tuple, list)) and isinstance(y, (tuple, list)) and isinstance(self.loss, (tuple, list)):
            for loss, wanted, found in zip(self.loss, y, y_pred):
                self._check_loss(loss, wanted, found)
        return new((), SETTINGS.floatx)

    def _step(self, data, training):
        x, y = _unpacked(data)
        self.compute_loss(x, y, self(x, training=training), None)
        return tl.unknown()

    def train_step(self, data):
        return self._step(data, True)

    def test_step(self, data):
        return self._step(data, False)

    def _run_step(self, step, data):
        if tl.certainly(not self.run_eagerly):
            return trace(step, data)
        return step(concrete(data))

    def fit(self, x=None, y=None, batch_size=None, epochs=1, verbose="auto", callbacks=None, validation_split=0.0,
            validation_data=None, shuffle=True, class_weight=None, sample_weight=None, initial_epoch=0, steps_per_epoch=None,
            validation_steps=None, validation_batch_size=None, validation_freq=1, **options):
        self._run_step(self.train_step, _first_batch(x, y, sample_weight)[0])
        if validation_data is not None and not tl.is_unknown(validation_data):
            parts = validation_data if isinstance(validation_data, (tuple, list)) else (validation_data,)
            self._run_step(self.test_step, _first_batch(*parts)[0])
        return tl.unknown()

    def evaluate(self, x=None, y=None, batch_size=None, verbose="auto", sample_weight=None, steps=None, callbacks=None,
                 return_dict=False, **options):
        self._run_step(self.test_step, _first_batch(x, y, sample_weight)[0])
        return tl.unknown()

    def train_on_batch(self, x, y=None, sample_weight=None, class_weight=None, return_dict=False):
        return self.fit(x, y, sample_weight=sample_weight)

    def test_on_batch(self, x, y=None, sample_weight=None, return_dict=False):
        return self.evaluate(x, y, sample_weight=sample_weight)

    def predict_step(self, data):
        return self(_unpacked(data)[0], training=False)

    def predict(self, x, batch_size=None, verbose="auto", steps=None, callbacks=None, **options):
        data, count = _first_batch(x if tl.is_unknown(x) or not isinstance(x, tuple) else list(x))
        first = nest.flatten(data)[0]

        def gathered(output):
            has_rows = steps is None and tl.is_tensor(first) and tl.certainly(tl.size(output, 0) == tl.size(first, 0))
            shape = tl.with_size(output, 0, count if has_rows else tl.some_size())
            return tl.like(operand(output), shape=shape, traced=False).numpy()

        return nest.map_structure(lambda output: gathered(output) if tl.is_tensor(output) else tl.unknown(),
                                  self._run_step(self.predict_step, data))

    def predict_on_batch(self, x):
        return self.predict(x)

    compute_metrics = _inert.unknown
