"""Models of which only the task is known."""

import _inert
import tensorls as tl
import torch

from . import checkpoints
from .generation import generate


class PreTrainedConfig(tl.unknown()):
    def __init__(self, options):
        for name in ("hidden_size", "vocab_size", "num_labels"):
            setattr(self, name, options.get(name, tl.positive_size(name)))
        if "id2label" in options:
            self.num_labels = len(options["id2label"])

    def __bool__(self):
        return True


class ModelOutput(tl.unknown()):
    def __init__(self, members):
        vars(self).update(members)
        self._leading = tuple(members.values())

    def __getitem__(self, key):
        if isinstance(key, str):
            return getattr(self, key)
        leading = self._leading
        return leading[key] if tl.certainly(key in range(len(leading))) else tl.unknown()


def _hidden_states(config, batch, length):
    return {"last_hidden_state": (batch, length, config.hidden_size)}


def _token_scores(config, batch, length):
    return {"logits": (batch, length, config.vocab_size)}


def _class_scores(config, batch, length):
    return {"logits": (batch, config.num_labels)}


_OUTPUT_SHAPES = {
    "AutoModel": _hidden_states,
    "AutoModelForCausalLM": _token_scores,
    "AutoModelForMaskedLM": _token_scores,
    "AutoModelForSeq2SeqLM": lambda config, batch, length: _token_scores(config, batch, tl.some_size()),
    "AutoModelForSequenceClassification": _class_scores,
    "AutoModelForImageClassification": _class_scores,
    "AutoModelForAudioClassification": _class_scores,
    "AutoModelForTokenClassification": lambda config, batch, length: {"logits": (batch, length, config.num_labels)},
    "AutoModelForQuestionAnswering": lambda config, *sizes: {"start_logits": sizes, "end_logits": sizes},
}


class PreTrainedModel(torch.nn.Module, tl.unknown()):
    generate = generate
    save_pretrained = push_to_hub = gradient_checkpointing_enable = _inert.nothing

    def __init__(self, task, options):
        torch.nn.Module.__init__(self)
        self._task = task
        self.config = options.get("config") or PreTrainedConfig(options)
        if task == "AutoModelForCausalLM":
            self.config.is_encoder_decoder = False
        dtype = checkpoints.requested_dtype(options, tl.unknown())
        # It follows the moves and casts of the model.
        self._weight = torch.nn.Parameter(torch.empty((tl.some_size(),), dtype=dtype, device=checkpoints.requested_device(options)))

    device = property(lambda self: self._weight.device)
    dtype = property(lambda self: self._weight.dtype)

    def resize_token_embeddings(self, new_num_tokens=None, pad_to_multiple_of=None, **options):
        is_exact = new_num_tokens is not None and pad_to_multiple_of is None
        self.config.vocab_size = new_num_tokens if is_exact else tl.positive_size("vocab_size")
        return tl.unknown()

    def forward(self, input_ids=None, *args, **options):
        inputs = options.get("pixel_values") if input_ids is None else input_ids
        if inputs is None or self._task not in _OUTPUT_SHAPES or not options.get("return_dict", True):
            return tl.unknown()
        is_text = tl.certainly(not inputs.is_floating_point()) and "logits_to_keep" not in options
        shapes = _OUTPUT_SHAPES[self._task](self.config, inputs.shape[0], inputs.shape[1] if is_text else tl.some_size())
        if self._task == "AutoModel" and not is_text:
            return ModelOutput({})
        if options.get("labels") is not None:
            shapes = {"loss": (), **shapes}
        output = ModelOutput({name: self._output(shape) for name, shape in shapes.items()})
        if self._task == "AutoModel":  # Not every model has it, so it has no position.
            output.pooler_output = self._output((inputs.shape[0], self.config.hidden_size))
        return output

    def _output(self, shape):
        return torch.empty(shape, dtype=tl.unknown(), device=self.device, requires_grad=tl.some_bool())
