import _inert
import tensorls as tl
from _pretrained import checkpoints


_Original = tl.original("PreTrainedConfig")


class PreTrainedConfig(_Original):
    __complete__ = True
    save_pretrained = _inert.nothing
    __repr__ = to_json_string = _inert.some_str

    def __getattribute__(self, key):
        """Every read of a setting comes here, so the checks of the original are left out."""
        return tl.object_getattribute(self, tl.object_getattribute(self, "attribute_map").get(key, key))

    @property
    def num_labels(self):
        return vars(self).get("_open_label_count", _Original.num_labels.fget(self))

    @num_labels.setter
    def num_labels(self, count):
        """The table of labels does not keep a count that is a symbol."""
        _Original.num_labels.fset(self, count)
        if tl.is_constant(count):
            vars(self).pop("_open_label_count", None)
        else:
            vars(self)["_open_label_count"] = count

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path, *args, return_unused_kwargs=False, **options):
        config = checkpoints.load_config(cls, pretrained_model_name_or_path, options)
        return (config, tl.unknown()) if return_unused_kwargs else config
