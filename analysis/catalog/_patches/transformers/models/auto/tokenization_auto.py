from _pretrained.tokenizers import PreTrainedTokenizer


class AutoTokenizer:
    @staticmethod
    def from_pretrained(*args, **options):
        return PreTrainedTokenizer()
