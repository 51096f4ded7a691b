import tensorls as tl
from _pretrained import tokenizers


class PreTrainedTokenizerBase(tl.original("PreTrainedTokenizerBase")):
    __complete__ = True

    @staticmethod
    def from_pretrained(*args, **options):
        return tokenizers.PreTrainedTokenizer()
