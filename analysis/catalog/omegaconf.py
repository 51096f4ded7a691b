import dataclasses
import re
from collections.abc import MutableMapping
from io import read_data

import _inert
import tensorls as tl

MISSING = "???"
open_dict = read_write = flag_override = _inert.Context
_MAX_REFERENCES = 8


class ListConfig(list): ...


class DictConfig(MutableMapping):
    """A view of a plain dict. `root` holds what `${...}` refers to; `mark` gives settings their provenance."""

    def __init__(self, content=None, root=None, mark=_inert.unchanged, **options):
        content = {} if content is None else _plain(content) if root is None else content
        vars(self).update(_content=content, _root=content if root is None else root, _mark=mark)

    def __len__(self):
        return len(self._content)

    def __iter__(self):
        return iter(self._content)

    def __contains__(self, key):
        return self._mark(key in self._content)

    def __getitem__(self, key):
        return self._view(self._content[key]) if key in self._content else tl.unknown()

    def __getattr__(self, key):
        if key.startswith("__") or key not in self._content:
            raise AttributeError(key)
        return self[key]

    @tl.forwards
    def __setitem__(self, key, value):
        self._content[key] = _plain(value)

    __setattr__ = __setitem__

    def __delitem__(self, key):
        del self._content[key]

    @tl.forwards
    def get(self, key, default_value=None):
        return self[key] if key in self._content else self._mark(default_value)

    def copy(self):
        return DictConfig(_plain(self), self._root, self._mark)

    def _view(self, value, references=0):
        if tl.is_unknown(value):
            return value
        if type(value) is dict:
            return DictConfig(value, self._root, self._mark)
        if type(value) is list:
            return self._mark(ListConfig([self._view(item, references) for item in value]))
        if type(value) is not str or not tl.is_constant(value) or (value != MISSING and "${" not in value):
            return self._mark(value)
        reference = re.fullmatch(r"\$\{(\w[\w.]*)\}", value)
        if reference is None or references == _MAX_REFERENCES:
            return tl.unknown()
        return self._view(_selected(self._root, reference[1], tl.unknown()), references + 1)


def _selected(content, path, default):
    for key in path.split("."):
        if not tl.certainly(type(content) is dict):
            return tl.unknown()
        if key not in content:
            return default
        content = content[key]
    return content


def _plain(value):
    """A copy made of dicts and lists."""
    if tl.is_unknown(value):
        return value
    if isinstance(value, DictConfig):
        value = value._content
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(item) for item in value]
    if tl.is_constant(value) or not tl.certainly(dataclasses.is_dataclass(value)):
        return value
    return {member.name: _plain(_field_value(value, member)) for member in dataclasses.fields(value)}


def _field_value(owner, member):
    if not isinstance(owner, type) or member.default_factory is dataclasses.MISSING:
        return getattr(owner, member.name, MISSING)
    return member.default_factory()


def merged(base, changes):
    if tl.is_unknown(base) and not tl.certainly(type(changes) is not dict):
        return base
    if tl.is_unknown(changes) or type(base) is not dict or type(changes) is not dict:
        return base if tl.certainly(changes == MISSING) else changes
    return {**base, **{key: merged(base.get(key), item) for key, item in changes.items()}}


def configuration(content, mark=_inert.unchanged):
    if tl.certainly(type(content) is dict):
        return DictConfig(content, content, mark)
    return ListConfig(content) if tl.certainly(type(content) is list) else tl.unknown()


def _resolved(value):
    if tl.certainly(isinstance(value, DictConfig)):
        return {key: _resolved(value[key]) for key in value}
    return [_resolved(item) for item in value] if tl.certainly(isinstance(value, list)) else value


class OmegaConf:
    to_yaml = _inert.some_str
    save = resolve = set_struct = set_readonly = register_new_resolver = _inert.nothing
    from_dotlist = to_object = _inert.unknown

    @staticmethod
    def create(obj=None, parent=None, flags=None):
        return configuration({} if obj is None else tl.parse_data(obj, "omegaconf") if isinstance(obj, str) else _plain(obj))

    structured = create

    @staticmethod
    def load(file_):
        return configuration(read_data(file_, "omegaconf"))

    @staticmethod
    def from_cli(args_list=None):
        return configuration({}, tl.by_default) if args_list is None else tl.unknown()

    @staticmethod
    def merge(*configs, **options):
        content, mark = {}, _inert.unchanged
        for config in configs:
            content = merged(content, _plain(config))
            if tl.certainly(isinstance(config, DictConfig)) and config._mark is tl.by_default:
                mark = tl.by_default
        return configuration(content, mark)

    @staticmethod
    def to_container(cfg, *, resolve=False, **options):
        return _resolved(cfg) if resolve else _plain(cfg)

    @staticmethod
    def select(cfg, key, *, default=None, **options):
        return cfg._view(_selected(cfg._content, key, default))

    @staticmethod
    def update(cfg, key, value=None, **options):
        for part in reversed(key.split(".")):
            value = {part: value}
        cfg._content.update(merged(cfg._content, _plain(value)))
