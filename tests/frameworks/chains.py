"""Draws chains of torch operations, hides some of the input's shape, and checks what tensorls still claims.

Single calls on constant shapes cannot show a wrong stride, a wrong formula for a symbolic size or a wrong
guess about a gap. Each chain ends by telling the hidden sizes, so that formulas turn into numbers.
"""

import argparse
import collections
import json
import random
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import torch
from differential import judge_valid

# In a step, A and B are axes, I and J small ints, K a positive one, and P an order of the axes.
STEPS = """
x.transpose(A, B); x.transpose(A, B); x.permute(P); x.permute(P); x.movedim(A, B); x.mT; x.contiguous()
x.unsqueeze(A); x.squeeze(A); x.squeeze(); x.flatten(A); x.flatten(A, B); x.unflatten(A, (K, -1))
x.view(-1); x.view(K, -1); x.view(-1, x.shape[-1]); x.view(x.size(0), -1); x.view(*x.shape[:-1], K, -1)
x.view(*x.shape[:-2], -1); x.reshape(-1, K); x.reshape(x.shape[0], -1, *x.shape[2:])
x.expand(K, *x.shape); x[..., None].expand(*x.shape, K); x.repeat(K, 1, 2); x.tile(K, 1); x.repeat_interleave(K, A)
x[I]; x[I:]; x[:J]; x[I:J]; x[::K]; x[:, I]; x[:, I:J:K]; x[..., I]; x[..., :J]; x[..., I:, :]; x[:, None]
x[I, ..., None, J]; x[:, [0, 0]]; x[[0], ..., [0, 0]]; x[..., : x.shape[-1] // 2]; x[..., x.shape[-1] // 2 :]
x[: x.shape[-1]]; x[-x.shape[-1] :]; x[x > -1]; x.narrow(A, 0, 1); x.select(A, I); x.unfold(A, K, 2); x.flip(A)
x * 2; x.sin(); x + x.mT; x + torch.zeros(K); x + torch.zeros(K, 1); torch.zeros(K, 1, 1) * x; x[:1] + x
x.clone(); x.double(); x.double().float(); torch.zeros_like(x); x.where(x > 0, 0); x.masked_fill(x > 0, 0)
x.sum(A); x.sum((A, B)); x.mean(A, keepdim=True); x.sum(); x.max(A).values; x.softmax(A); x.cumsum(A)
x.topk(1, A).values; x.sort(A).values; x.roll(1, A); x.tril(); x.diagonal(I)
torch.cat([x, x], A); torch.cat([x, x[:1]]); torch.cat([x[..., :1], x], -1); torch.stack([x, x], A)
x.chunk(K, A)[0]; x.chunk(K, A)[-1]; x.split(K, A)[0]; x.split(K, A)[-1]; x.unbind(A)[0]
x @ x.mT; x @ x.new_zeros(x.shape[-1], K); x.new_zeros(K, x.shape[-2]) @ x; x @ x.new_zeros(x.shape[-1])
torch.einsum("...i,...j->...ij", x, x); torch.einsum("i...->...i", x); F.linear(x, x.new_zeros(K, x.shape[-1]))
F.pad(x, (I, J)); F.max_pool1d(x, K, 2, ceil_mode=True); F.avg_pool2d(x, K, 3, 1, ceil_mode=True)
F.conv2d(x, x.new_zeros(2, x.shape[-3], K, 1), stride=2, padding=1); F.conv_transpose1d(x, x.new_zeros(x.shape[-2], 2, K), stride=2)
"""
FORMS = [step.strip() for line in STEPS.splitlines() for step in line.split(";") if step.strip()]
IMPORTS = "import torch\nimport torch.nn.functional as F\n"
CHAINS_IN_A_FILE = 100


def draw_step(generator, rank):
    holes = {
        "A": generator.randint(-rank, max(rank - 1, 0)),
        "B": generator.randint(-rank, max(rank - 1, 0)),
        "I": generator.randint(-2, 2),
        "J": generator.randint(-2, 3),
        "K": generator.randint(1, 3),
        "P": generator.sample(range(rank), rank),
    }
    return re.sub(r"\b[ABIJKP]\b", lambda hole: str(holes[hole[0]]), generator.choice(FORMS))


def draw_chain(generator, shape):
    """Gives steps that work, and their result."""
    steps, value = [], torch.zeros(shape)
    for _ in range(generator.randint(2, 8)):
        step = draw_step(generator, value.ndim)
        try:
            following = eval(step, {"torch": torch, "F": torch.nn.functional, "x": value})
        except (RuntimeError, IndexError, ValueError):
            continue
        if 0 < following.numel() < 10_000:
            steps.append(step)
            value = following
        if (
            value.ndim == 0
        ):  # The rules take an axis that is named to exist, though torch lets a scalar have one.
            break
    return steps, value


def hide(generator, shape):
    sizes = [str(size) for size in shape]
    how = generator.choice(["nothing", "sizes", "gap"])
    if how == "sizes":
        sizes = [size if generator.random() < 0.4 else "len(torch.load('data'))" for size in sizes]
    if how == "gap":
        start = generator.randint(0, len(sizes))
        sizes[start : generator.randint(start, len(sizes))] = ["*torch.load('data')"]
    return f"torch.zeros([{', '.join(sizes)}])"


def draw_program(generator, name):
    shape = [generator.choice([1, 2, 2, 3, 4, 6]) for _ in range(generator.randint(1, 4))]
    steps, value = draw_chain(generator, shape)
    body = [f"x = first = {hide(generator, shape)}", *(f"x = {step}" for step in steps)]
    body += [f"told = torch.stack([first, torch.zeros({shape})])", "reveal_type(x)"]
    return f"def {name}(): {'; '.join(body)}\n", value


def analyse(tensorls, programs):
    """Gives the diagnostics of each program."""
    with tempfile.TemporaryDirectory() as folder:
        for start in range(0, len(programs), CHAINS_IN_A_FILE):
            Path(folder, f"chains_{start}.py").write_text(
                IMPORTS + "".join(programs[start : start + CHAINS_IN_A_FILE])
            )
        command = [tensorls, "check", folder, "--python", sys.executable, "--output-format", "json"]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(f"tensorls ended with {run.returncode}: {run.stderr}")
    found = collections.defaultdict(list)
    for diagnostic in json.loads(run.stdout)["diagnostics"]:
        start = int(Path(diagnostic["file"]).stem.removeprefix("chains_"))
        found[start + diagnostic["line"] - 1 - IMPORTS.count("\n")].append(diagnostic)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tensorls", help="the binary")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=2000)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    generator = random.Random(options.seed)
    drawn = [draw_program(generator, f"chain_{number}") for number in range(options.count)]
    found = analyse(options.tensorls, [program for program, _ in drawn])
    counts = collections.Counter()
    for number, (program, value) in enumerate(drawn):
        outcome, detail = judge_valid(found[number], value)
        counts[outcome] += 1
        if outcome in ("wrong", "false alarm"):
            print(f"{outcome}: {program}    {detail}")
    print(", ".join(f"{counts[each]} {each}" for each in ("exact", "vague", "wrong", "false alarm")))
    return 1 if counts["wrong"] or counts["false alarm"] or not counts["exact"] else 0


if __name__ == "__main__":
    sys.exit(main())
