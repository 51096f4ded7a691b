import tensorls as tl
from _pretrained import checkpoints, stand_ins

# Nothing adds to it, though an empty list looks like a registry.
DEPRECATED_MODELS = tuple([name for name in tl.original("DEPRECATED_MODELS") if tl.is_constant(name)])


class AutoConfig:
    @staticmethod
    def for_model(model_type, *args, **options):
        from transformers.models.auto.configuration_auto import CONFIG_MAPPING

        return CONFIG_MAPPING[model_type](*args, **options)

    @staticmethod
    def from_pretrained(pretrained_model_name_or_path, **options):
        from transformers.models.auto.configuration_auto import CONFIG_MAPPING

        settings = checkpoints.saved_settings(pretrained_model_name_or_path, options)
        if settings is None or "auto_map" in settings or settings.get("model_type") not in CONFIG_MAPPING:
            return stand_ins.PreTrainedConfig(options)
        return checkpoints.load_config(CONFIG_MAPPING[settings["model_type"]], pretrained_model_name_or_path, options)
