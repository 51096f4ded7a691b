import tensorls as tl

# Following these is slow, and ends at files that are not there.
Trainer = Seq2SeqTrainer = TrainingArguments = Seq2SeqTrainingArguments = HfArgumentParser = tl.unknown()
pipeline = AutoProcessor = AutoImageProcessor = AutoFeatureExtractor = tl.unknown()


def __getattr__(name):
    """Release 5 makes the old names of tokenizers as it is imported."""
    if not name.endswith("TokenizerFast"):
        raise AttributeError(name)
    from transformers import AutoTokenizer

    return AutoTokenizer
