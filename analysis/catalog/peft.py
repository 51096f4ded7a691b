import _inert
import tensorls as tl
import torch

prepare_model_for_kbit_training = _inert.unknown


class LoraConfig:
    """This and its like leave every shape as it is. Methods that add virtual tokens do not."""

    def __init__(self, *args, **options):
        vars(self).update(options)


class AdaLoraConfig(LoraConfig): ...


class IA3Config(LoraConfig): ...


class PeftModel(torch.nn.Module):
    __complete__ = False
    print_trainable_parameters = save_pretrained = set_adapter = _inert.nothing

    def __init__(self, model, *args, **options):
        super().__init__()
        self._wrapped = model

    def __getattr__(self, name):
        return tl.unknown() if name == "base_model" else self._wrapped if name == "model" else getattr(self._wrapped, name)

    @tl.forwards
    def forward(self, *args, **options):
        return self._wrapped(*args, **options)

    def get_base_model(self, *args, **options):
        return self._wrapped

    merge_and_unload = unload = get_base_model

    @classmethod
    def from_pretrained(cls, model, model_id, *args, **options):
        """The saved adapter is taken to add no tokens."""
        return tl.assumed(cls(model))


def get_peft_model(model, peft_config, *args, **options):
    return PeftModel(model) if tl.certainly(isinstance(peft_config, LoraConfig)) else tl.unknown()
