"""Runs programs that use transformers, and checks that tensorls gives each tensor they bind its real shape."""

import json
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
import transformers

PRELUDE = """
import torch
import transformers as tf

ids = torch.randint(3, 50, (2, 7))
text = dict(vocab_size=50, hidden_size=16, intermediate_size=24, num_hidden_layers=2, num_attention_heads=4)
"""

PROGRAMS = {
    "cache": """
model = tf.MistralForCausalLM(tf.MistralConfig(num_key_value_heads=2, **text))
first = model(ids, labels=ids, use_cache=True)
loss = first.loss
logits = model(ids[:, :1], past_key_values=first.past_key_values).logits
keys = first.past_key_values.layers[1].keys
""",
    "outputs": """
model = tf.BertModel(tf.BertConfig(attn_implementation="eager", **text))
output = model(ids, output_hidden_states=True, output_attentions=True)
pooled = output[1]
hidden = output["hidden_states"][2]
attention = output.attentions[0]
last = model(ids, return_dict=False)[0]
""",
    "auto_classes": """
logits = tf.AutoModelForTokenClassification.from_config(tf.ElectraConfig(num_labels=5, **text))(ids).logits
""",
    "saved": """
model = tf.AutoModelForCausalLM.from_pretrained(CHECKPOINT)
logits = model(ids).logits
halved = tf.LlamaForCausalLM.from_pretrained(CHECKPOINT, dtype=torch.float16)(ids).logits
scores = tf.AutoModelForSequenceClassification.from_pretrained(CHECKPOINT, num_labels=3)(ids[:1]).logits
""",
}


def save_checkpoint(folder):
    config = transformers.LlamaConfig(
        vocab_size=50, hidden_size=16, intermediate_size=24, num_hidden_layers=1, num_attention_heads=4
    )
    transformers.LlamaForCausalLM(config).to(torch.bfloat16).save_pretrained(folder)


def problems_in(tensorls, program):
    bound = runpy.run_path(str(program))
    command = [tensorls, "shapes", program, "--python", sys.executable, "--output-format", "json"]
    bindings = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["bindings"]
    inferred = {binding["name"]: binding["values"] for binding in bindings}
    for name, value in bound.items():
        if isinstance(value, torch.Tensor):
            real = {"shape": list(value.shape), "dtype": str(value.dtype).split(".")[1], "device": "cpu"}
            if inferred.get(name) != [real]:
                yield f"{program.stem}: {name} is {real}, but tensorls gives {inferred.get(name)}"


def main():
    problems = []
    with tempfile.TemporaryDirectory() as folder:
        checkpoint = Path(folder, "checkpoint")
        save_checkpoint(checkpoint)
        for name, source in PROGRAMS.items():
            program = Path(folder, f"{name}.py")
            program.write_text(f"CHECKPOINT = {str(checkpoint)!r}\n{PRELUDE}{source}")
            problems += problems_in(sys.argv[1], program)
    print(*problems, f"{len(PROGRAMS)} programs, {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
