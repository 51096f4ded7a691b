import _inert
from _pretrained import stand_ins
from transformers.models.auto.auto_factory import _get_model_class
from transformers.models.auto.configuration_auto import AutoConfig

auto_class_update = _inert.unchanged


class _BaseAutoModelClass:
    @classmethod
    def from_config(cls, config, **options):
        if type(config) is stand_ins.PreTrainedConfig:
            return stand_ins.PreTrainedModel(cls.__name__, {**options, "config": config})
        return _get_model_class(config, cls._model_mapping)._from_config(config, **options)

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path, *args, **options):
        config = options.get("config") or AutoConfig.from_pretrained(pretrained_model_name_or_path, **options)
        if type(config) is stand_ins.PreTrainedConfig:
            return stand_ins.PreTrainedModel(cls.__name__, {**options, "config": config}).eval()
        model_class = _get_model_class(config, cls._model_mapping)
        return model_class.from_pretrained(pretrained_model_name_or_path, *args, **options)
