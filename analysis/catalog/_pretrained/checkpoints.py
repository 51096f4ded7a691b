import os
from inspect import signature
from io import read_data

import tensorls as tl
import torch

_LOADING_OPTIONS = (
    "cache_dir force_download local_files_only token revision subfolder proxies trust_remote_code use_safetensors "
    "weights_only ignore_mismatched_sizes low_cpu_mem_usage variant from_tf from_flax use_auth_token max_memory "
    "offload_folder code_revision tp_plan use_kernels key_mapping state_dict generation_config "
    "config dtype torch_dtype device_map quantization_config load_in_4bit load_in_8bit output_loading_info"
).split()


def saved_settings(source, options):
    """The content of a local `config.json`, or None."""
    path = str(source)
    if not path.endswith(".json"):
        path = os.path.join(path, options.get("subfolder", ""), "config.json")
    settings = read_data(path, "json")
    return settings if tl.certainly(isinstance(settings, dict)) else None


def _any_like(name, default):
    if name.endswith("token_id") or tl.is_unknown(default):
        return tl.assumed(default)
    if type(default) is int and tl.certainly(default > 0):
        return tl.positive_size(name)
    if type(default) is float:
        return tl.some_float()
    if type(default) in (list, tuple) and default and all([type(item) is int for item in default]):
        return type(default)([tl.some_size() for _ in default])
    return tl.assumed(default)


def _any_settings(cls):
    """Sizes are symbols, and the rest is taken to be as the class has it."""
    usual = cls()
    settings = {"num_labels": tl.positive_size("num_labels"), "dtype": tl.unknown()}
    for name, parameter in signature(cls).parameters.items():
        if parameter.default is parameter.empty:
            continue
        value = getattr(usual, name, parameter.default)
        if name in cls.sub_configs and value is not None:
            settings[name] = type(value)(**_any_settings(type(value)))
        elif name not in settings and (parameter.default is not None or type(value) is int):
            settings[name] = _any_like(name, value)
    return settings


def load_config(cls, source, options):
    settings = saved_settings(source, options)
    if settings is None:
        settings = _any_settings(cls)
    elif cls.base_config_key in settings:
        settings = settings[cls.base_config_key]
    changes = {cls.attribute_map.get(key, key): value for key, value in options.items() if key not in _LOADING_OPTIONS}
    if "num_labels" in changes:
        settings = {**settings, "id2label": None, "label2id": None}
    if "id2label" in changes:
        settings = {**settings, "num_labels": len(changes["id2label"])}
    return cls(**{**settings, **changes})


def _dtype_named(dtype):
    return getattr(torch, dtype) if tl.certainly(isinstance(dtype, str)) else dtype


def requested_dtype(options, saved):
    dtype = options.get("dtype", options.get("torch_dtype"))
    return _dtype_named(saved if dtype is None or tl.certainly(dtype == "auto") else dtype)


def requested_device(options):
    placement = options.get("device_map")
    if placement is None:
        return None
    is_one_device = tl.is_constant(placement) and placement not in ("auto", "balanced", "balanced_low_0", "sequential")
    return placement if is_one_device else tl.unknown()


def build(cls, config, options, args=()):
    options = dict(options)
    if "attn_implementation" in options:
        config._attn_implementation = options["attn_implementation"]
    own = {key: value for key, value in options.items() if key not in _LOADING_OPTIONS and "implementation" not in key}
    dtype = requested_dtype(options, config.dtype)
    if not tl.is_unknown(dtype) and dtype is None:
        return cls(config, *args, **own)
    outer = torch.get_default_dtype()
    torch.set_default_dtype(dtype)
    model = cls(config, *args, **own)
    torch.set_default_dtype(outer)
    return model


def load_model(cls, source, args, options):
    parameters = signature(cls.__init__).parameters
    own = {key: value for key, value in options.items() if key in _LOADING_OPTIONS or key in parameters}
    config = options.get("config")
    if config is None or isinstance(config, (str, os.PathLike)):
        changes = {key: value for key, value in options.items() if key not in parameters}
        config = load_config(cls.config_class, source if config is None else config, changes)
    # Without a dtype in its configuration, a checkpoint keeps that of its weights.
    own["dtype"] = requested_dtype(options, tl.unknown() if tl.possibly(config.dtype is None) else config.dtype)
    model = build(cls, config, own, args).eval()
    device = requested_device(options)
    if tl.is_unknown(device) or device is not None:
        model.to(device=device)
    return (model, tl.unknown()) if options.get("output_loading_info") else model
