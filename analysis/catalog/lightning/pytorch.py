from inspect import signature

import _inert
import tensorls as tl
import torch
from _launchers import DeviceLoader

seed_everything = _inert.some_size


class Callback: ...


class _Hyperparameters(dict):
    __setattr__ = dict.__setitem__

    def __getattr__(self, name):
        return self[name] if name in self else tl.unknown()


class _Hooks:
    __complete__ = False
    prepare_data = setup = teardown = _inert.nothing

    @property
    def hparams(self):
        return vars(self).setdefault("_hparams", _Hyperparameters())

    def save_hyperparameters(self, *chosen, ignore=None, **options):
        given = dict(tl.caller_parameters()[1:])
        given.update(given.pop("**", {}))
        if len(chosen) == 1 and not isinstance(chosen[0], str):
            given = chosen[0] if hasattr(chosen[0], "keys") else vars(chosen[0])
        self.hparams.update(given)


class LightningDataModule(_Hooks):
    __init__ = _inert.nothing


class LightningModule(_Hooks, torch.nn.Module):
    __complete__ = False
    log = log_dict = print = manual_backward = _inert.nothing
    device = dtype = property(_inert.unknown)
    current_epoch = global_step = property(_inert.some_size)

    @classmethod
    def load_from_checkpoint(cls, checkpoint_path, map_location=None, hparams_file=None, strict=None, **given):
        """What is not given comes from the checkpoint."""
        parameters = signature(cls).parameters.values()
        saved = {one.name: tl.unknown() for one in parameters if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)}
        return cls(**{**saved, **given}).to(device=tl.unknown())


class Trainer:
    def __init__(self, *, precision=None, **options):
        self._has_full_precision = tl.certainly(precision in (None, 32, "32", "32-true"))

    def _run(self, model, step, loader, source, getter):
        if loader is None and tl.certainly(hasattr(source, getter)):
            loader = getattr(source, getter)()
        if not tl.certainly(isinstance(loader, torch.utils.data.DataLoader) and hasattr(model, step)):
            return
        for hook in ("transfer_batch_to_device", "on_before_batch_transfer", "on_after_batch_transfer"):
            if tl.certainly(hasattr(model, hook)) or tl.certainly(hasattr(source, hook)):
                return
        takes_index = len(signature(getattr(model, step)).parameters) > 1
        model.train(step == "training_step")
        with torch.set_grad_enabled(step == "training_step"):
            for batch in DeviceLoader(loader, tl.unknown()):
                getattr(model, step)(*((batch, tl.some_size()) if takes_index else (batch,)))

    def _stage(self, stage, model, datamodule, *steps):
        if not self._has_full_precision or not tl.certainly(isinstance(model, LightningModule)):
            return tl.unknown()
        if tl.certainly(isinstance(steps[0][1], LightningDataModule)):
            return self._stage(stage, model, steps[0][1], *[(step, None, getter) for step, _, getter in steps])
        for owner in (model,) if datamodule is None else (datamodule, model):
            owner.prepare_data()
            owner.setup(stage=stage)
        model.to(device=tl.unknown())
        was_training = model.training
        for step, loader, getter in steps:
            self._run(model, step, loader, model if datamodule is None else datamodule, getter)
        model.train(was_training)
        return tl.unknown()

    def fit(self, model, train_dataloaders=None, val_dataloaders=None, datamodule=None, *args, **options):
        training = ("training_step", train_dataloaders, "train_dataloader")
        self._stage("fit", model, datamodule, training, ("validation_step", val_dataloaders, "val_dataloader"))

    def validate(self, model=None, dataloaders=None, *args, datamodule=None, **options):
        return self._stage("validate", model, datamodule, ("validation_step", dataloaders, "val_dataloader"))

    def test(self, model=None, dataloaders=None, *args, datamodule=None, **options):
        return self._stage("test", model, datamodule, ("test_step", dataloaders, "test_dataloader"))

    def predict(self, model=None, dataloaders=None, datamodule=None, *args, **options):
        return self._stage("predict", model, datamodule, ("predict_step", dataloaders, "predict_dataloader"))
