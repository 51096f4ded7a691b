"""Times a warm evaluation, from the editor's request to its answer, beside `python file.py`.

Usage: previews.py TENSORLS [FRAMEWORK...]

Each framework's environment is a folder in $TENSORLS_ENVS, as scripts/test-frameworks makes them.
"""

import importlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/server"))
lsp_client = importlib.import_module("lsp_client")

ROUNDS = 7
PAUSE_SECONDS = 2.0
ENVIRONMENTS = Path(os.environ.get("TENSORLS_ENVS", Path.home() / ".cache/tensorls/envs"))

# The last line is selected. Each round changes the factor, as an edit would.
PROGRAMS = {
    "torch": """\
import torch
layer = torch.nn.Linear(64, 64)
x = torch.randn(8, 32, 64)
y = (layer(x) * {factor}).softmax(-1)
""",
    "jax": """\
import jax
w = jax.random.normal(jax.random.key(0), (64, 64))
x = jax.random.normal(jax.random.key(1), (8, 32, 64))
y = jax.nn.softmax(x @ w * {factor})
""",
    "tensorflow": """\
import tensorflow as tf
layer = tf.keras.layers.Dense(64)
x = tf.random.normal((8, 32, 64))
y = tf.nn.softmax(layer(x) * {factor})
""",
}


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(binary: Path, framework: str, folder: Path) -> str:
    python, program = ENVIRONMENTS / framework / "bin/python", PROGRAMS[framework]
    client = lsp_client.Client([binary, "server"], folder, os.environ)
    client.initialize(initializationOptions={"python": str(python), "showsPreviews": True})
    uri = client.open("main.py", "")
    last = len(program.splitlines()) - 1
    (folder / "plain.py").write_text(program.format(factor=2.0))

    def evaluate() -> None:
        client.change(uri, program.format(factor=client.versions[uri] + 0.5))
        selection = {"uri": uri, "range": lsp_client.span(last, 0, last, 0)}
        answer = client.request(
            "workspace/executeCommand", command="tensorls.evaluate", arguments=[selection]
        )
        if answer["status"] != "ok" or "histogram" not in answer["values"][0]:
            sys.exit(answer["report"])

    def run_plainly() -> None:
        subprocess.run([python, "plain.py"], cwd=folder, check=True, capture_output=True)

    try:
        run_plainly()  # Fills the disk's cache for both.
        first = seconds(evaluate)
        evaluate()
        at_once = statistics.median(seconds(evaluate) for _ in range(ROUNDS))
        plain_times, warm_times = [], []
        for _ in range(ROUNDS):
            time.sleep(PAUSE_SECONDS)
            plain_times.append(seconds(run_plainly))
            warm_times.append(seconds(evaluate))
    finally:
        client.close()
    plain, warm = statistics.median(plain_times), statistics.median(warm_times)
    times = (
        f"{plain:.2f} s | {first:.2f} s | {warm * 1000:.0f} ms | {warm / plain:.3f} | {at_once * 1000:.0f} ms"
    )
    return f"| {framework} | {times} |"


def main(binary: str, *frameworks: str) -> None:
    print("| Framework | `python file.py` | First evaluation | Warm | Warm / `python` | With no pause |")
    print("|---|---|---|---|---|---|")
    for framework in frameworks or PROGRAMS:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(Path(binary).resolve(), framework, Path(folder).resolve()), flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])
