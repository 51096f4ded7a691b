from collections import UserDict

import _inert
import tensorls as tl
import torch


class BatchEncoding(UserDict):
    def __getattr__(self, name):
        return self.data[name] if name != "data" and name in self.data else tl.unknown()

    def to(self, device, **options):
        self.data = {key: value.to(device) for key, value in self.data.items()}
        return self


def _batch_size(text, is_split_into_words):
    """None for a single text."""
    if tl.certainly(isinstance(text, str)):
        return None
    return len(text) if tl.certainly(isinstance(text, (list, tuple))) and not is_split_into_words else tl.unknown()


def _token_ids(batch, length, return_tensors):
    if return_tensors is None:
        row = list(tl.some_items(tl.some_size(), length))
        return row if batch is None else tl.unknown() if tl.is_unknown(batch) else list(tl.some_items(row, batch))
    shape = (1 if batch is None else tl.positive_size("batch") if tl.is_unknown(batch) else batch, length)
    if return_tensors == "np":
        import numpy

        return numpy.empty(shape, dtype=numpy.int64)
    return torch.empty(shape, dtype=torch.int64, device="cpu") if return_tensors == "pt" else tl.unknown()


class PreTrainedTokenizer(tl.unknown()):
    """Stands for a tokenizer of any class."""

    decode = convert_tokens_to_string = _inert.some_str
    batch_decode = tokenize = _inert.some_strings
    add_tokens = add_special_tokens = _inert.some_size
    convert_tokens_to_ids = convert_ids_to_tokens = save_pretrained = _inert.unknown

    def __init__(self):
        self.vocab_size = tl.positive_size("vocab_size")
        self._size = tl.positive_size("tokens")

    def __len__(self):
        return self._size

    def __bool__(self):
        return True

    def __call__(self, text=None, *args, padding=False, truncation=None, max_length=None, return_tensors=None, **options):
        is_fixed = tl.certainly(padding == "max_length" and bool(truncation) and max_length is not None)
        length = max_length if is_fixed and not options.get("pad_to_multiple_of") else tl.positive_size("sequence")
        batch = _batch_size(text, options.get("is_split_into_words"))
        if options.get("return_overflowing_tokens"):
            batch = tl.unknown()
        return BatchEncoding({key: _token_ids(batch, length, return_tensors) for key in ("input_ids", "attention_mask")})

    encode_plus = batch_encode_plus = __call__

    def encode(self, text, *args, return_tensors=None, **options):
        return self("", return_tensors=return_tensors, **options)["input_ids"]

    def apply_chat_template(self, conversation, *args, tokenize=True, return_dict=None, **options):
        is_batch = not tl.certainly(isinstance(conversation[0], dict))
        if not tokenize:
            return tl.unknown() if is_batch else tl.some_str()
        encoded = self(tl.unknown() if is_batch else "", **options)
        if return_dict is None:  # The default changed in release 5.
            return_dict = not (tl.version("transformers") or "5").startswith("4.")
        return encoded if return_dict else encoded["input_ids"]
