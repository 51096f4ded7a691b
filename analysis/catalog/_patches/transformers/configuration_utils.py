import _inert
import tensorls as tl
from _pretrained import checkpoints


class PreTrainedConfig(tl.original("PreTrainedConfig")):
    __complete__ = True
    save_pretrained = _inert.nothing
    __repr__ = to_json_string = _inert.some_str

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path, *args, return_unused_kwargs=False, **options):
        config = checkpoints.load_config(cls, pretrained_model_name_or_path, options)
        return (config, tl.unknown()) if return_unused_kwargs else config
