import tensorls as tl
import torch


def generate(model, inputs=None, *args, **options):
    for name in ("input_ids", "inputs_embeds", "input_features", "pixel_values"):
        if inputs is None:
            inputs = options.get(name)
    if inputs is None or args or options.get("return_dict_in_generate") or "generation_config" in options:
        return tl.unknown()
    continues_prompt = tl.certainly(not model.config.is_encoder_decoder and not inputs.is_floating_point())
    length = inputs.shape[1] + tl.positive_size("new_tokens") if continues_prompt else tl.positive_size("generated")
    rows = inputs.shape[0] * options.get("num_return_sequences", 1)
    return torch.empty((rows, length), dtype=torch.int64, device=inputs.device)
