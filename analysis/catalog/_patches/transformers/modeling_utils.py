import _inert
import tensorls as tl
from _pretrained import checkpoints


class _GenerationSettings:
    __init__ = _inert.nothing

    @classmethod
    def from_model_config(cls, config):
        return cls()


class PreTrainedModel(tl.original("PreTrainedModel")):
    __complete__ = True
    generation_config_class = _GenerationSettings
    # These change the values of weights, or nothing that a forward pass reads.
    _init_weights = tie_weights = _inert.nothing
    save_pretrained = push_to_hub = warn_if_padding_and_no_attention_mask = _inert.nothing
    gradient_checkpointing_enable = gradient_checkpointing_disable = enable_input_require_grads = _inert.nothing

    def post_init(self):
        if type(self)._init_weights is not _inert.nothing:
            self._initialize(self, {})

    init_weights = initialize_weights = post_init

    def _initialize(self, module, counts):
        """Values do not matter, so a few modules of each class are enough to follow the code."""
        for child in module.children():
            if not tl.is_unknown(child) and tl.certainly(not isinstance(child, PreTrainedModel)):
                self._initialize(child, counts)
        counts[type(module)] = count = counts.get(type(module), 0) + 1
        if tl.certainly(count <= 3):
            self._init_weights(module)
        tl.write_slot(module, "_is_hf_initialized", True)

    def _check_and_adjust_attn_implementation(self, requested, *args, **options):
        return requested or ("sdpa" if self._supports_sdpa else "eager")

    def _check_and_adjust_experts_implementation(self, requested):
        return "eager"

    @classmethod
    def _from_config(cls, config, **options):
        return checkpoints.build(cls, config, options)

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path, *model_args, **options):
        return checkpoints.load_model(cls, pretrained_model_name_or_path, model_args, options)
