#!/usr/bin/env python3
"""Times tensorls beside ty and Pyrefly, and prints Markdown tables. The method is in docs/speed.md."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from editor import Editor

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "tensorls"
PAUSE_BETWEEN_EDITS = 0.05
SCRIPT = """\
import torch
from torch import nn

model = nn.Sequential(nn.Linear(784, 128), nn.ReLU(), nn.Linear(128, 10))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
images = torch.randn(32, 1, 28, 28)
labels = torch.randint(10, (32,))
loss = nn.functional.cross_entropy(model(images.flatten(1)), labels)
loss.backward()
optimizer.step()
"""

Figures = dict[str, float]


@dataclass(frozen=True)
class Tool:
    name: str
    program: str
    server_command: str


@dataclass(frozen=True)
class EditedFile:
    path: str
    line_before: str  # The probe goes after the last such line.
    tensor: str  # A variable there that comes from the model's input.


VIT = EditedFile("timm/models/vision_transformer.py", "        x = self.patch_embed(x)\n", "x")
LLAMA = EditedFile(
    "transformers/models/llama/modeling_llama.py", "        cos, sin = position_embeddings\n", "hidden_states"
)


class Kind(Enum):
    CONSTANT = "a constant shape"
    FROM_INPUT = "a shape from the model's input"
    SIGNATURE = "a function's signature"


@dataclass(frozen=True)
class Probe:
    """A line with a number that each edit changes. An odd number makes a shape fault."""

    file: EditedFile
    line: int
    kind: Kind

    def text(self, number: int) -> str:
        value = f"{self.file.tensor}.new_zeros(*{self.file.tensor}.shape, {number})"
        value = value if self.kind == Kind.FROM_INPUT else f"torch.zeros(3, {number})"
        start = f"def added(size={number}): " if self.kind == Kind.SIGNATURE else " " * 8
        return f"{start}probe = {value}; torch.zeros(2, {number}) @ torch.zeros({number // 2 * 2}, 2)\n"

    def await_answers(self, editor: Editor, tool: Tool, number: int) -> None:
        hover = editor.hover(self.line, self.text(number).index("probe") + 2)
        errors = editor.lines_with_errors()
        if not hover:
            raise SystemExit(f"{tool.name} gave no hover")
        if tool.name != "tensorls":
            return
        if f", {number}]" not in hover or f"[..., {number}]" in hover:
            raise SystemExit(f"the hover lacks the shape: {hover}")
        if (self.line in errors) != (number % 2 == 1):
            raise SystemExit(f"the diagnostics are wrong for: {self.text(number)}")


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        peers = options.peers or install_peers()
        self.ours = Tool("tensorls", str(options.tensorls.resolve()), "server")
        self.tools = [
            self.ours,
            Tool("ty", f"{peers}/ty", "server"),
            Tool("Pyrefly", f"{peers}/pyrefly", "lsp"),
        ]
        self.environment: Path = options.environment.absolute()
        self.rounds: int = options.rounds
        self.edits: int = options.edits
        self.many_edits: int = options.many_edits
        self.scratch = scratch
        self.variables = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
        self.variables["CONDA_PREFIX"] = str(self.environment)

    def project(self, name: str) -> Path:
        """A folder with a copy of the installed package of that name, or with the short script."""
        root = self.scratch / name
        if root.exists():
            return root
        root.mkdir()
        python = json.dumps(str(self.environment / "bin" / "python"))
        (root / "ty.toml").write_text(f"environment.python = {python}\n")
        (root / "pyrefly.toml").write_text(f"python-interpreter-path = {python}\n")
        if name == "script":
            (root / "train.py").write_text(SCRIPT)
        else:
            package = next(self.environment.glob(f"lib/python*/site-packages/{name}"))
            shutil.copytree(package, root / name, ignore=shutil.ignore_patterns("*.pyc"))
        return root

    def time_check(self, tool: Tool, project: str, paths: Sequence[str] = ()) -> Figures:
        root = self.project(project)
        start = time.perf_counter()
        child = subprocess.Popen(
            [tool.program, "check", *paths],
            cwd=root,
            env=self.variables,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in (0, 1):
            raise SystemExit(f"{tool.name} ended with status {child.returncode}")
        return {
            "Wall, s": wall,
            "CPU, s": usage.ru_utime + usage.ru_stime,
            "Peak, MiB": usage.ru_maxrss / 1024,
        }

    def start_editing(self, tool: Tool, file: EditedFile, kind: Kind) -> tuple[Editor, Probe, float]:
        """Also gives the seconds from the server's start to its first answers."""
        root = self.project(file.path.partition("/")[0])
        head, anchor, tail = (root / file.path).read_text().rpartition(file.line_before)
        if not anchor:
            raise SystemExit(f"{file.path} lacks the line {file.line_before.strip()}")
        head, tail = (head + anchor + tail, "") if kind == Kind.SIGNATURE else (head + anchor, tail)
        probe = Probe(file, head.count("\n"), kind)
        start = time.perf_counter()
        editor = Editor([tool.program, tool.server_command], root, self.variables)
        editor.open(root / file.path, head + probe.text(1000) + tail)
        probe.await_answers(editor, tool, 1000)
        return editor, probe, time.perf_counter() - start

    def time_edits(self, tool: Tool, file: EditedFile, kind: Kind) -> Figures:
        editor, probe, first = self.start_editing(tool, file, kind)
        delays = []
        with editor:
            for number in range(1001, 1001 + self.edits):
                time.sleep(PAUSE_BETWEEN_EDITS)
                start = time.perf_counter()
                editor.replace_line(probe.line, probe.text(number))
                probe.await_answers(editor, tool, number)
                delays.append(1000 * (time.perf_counter() - start))
            return {
                "First answers, ms": 1000 * first,
                "Edit, ms": median(delays),
                "Edit p95, ms": quantiles(delays, n=20)[-1],
                "Peak, MiB": editor.mebibytes("VmHWM"),
            }

    def compare(self, title: str, measure: Callable[[Tool], Figures]) -> None:
        rounds = [[measure(tool) for tool in self.tools] for _ in range(self.rounds)]
        by_tool = zip(self.tools, zip(*rounds, strict=True), strict=True)
        print_table(title, {tool.name: medians(figures) for tool, figures in by_tool})

    def check(self) -> None:
        self.compare("`check` of timm", partial(self.time_check, project="timm"))

    def start(self) -> None:
        self.compare("`check` of a ten-line script", partial(self.time_check, project="script"))

    def edit(self) -> None:
        for file in (VIT, LLAMA):
            for kind in Kind:
                measure = partial(self.time_edits, file=file, kind=kind)
                self.compare(f"`{Path(file.path).name}`, {kind.value}", measure)

    def memory(self) -> None:
        editor, probe, _ = self.start_editing(self.ours, LLAMA, Kind.CONSTANT)
        resident = {}
        with editor:
            for done in range(1, self.many_edits + 1):
                editor.replace_line(probe.line, probe.text(1000 + done))
                probe.await_answers(editor, self.ours, 1000 + done)
                if done % max(self.many_edits // 5, 1) == 0:
                    resident[f"{done:,} edits"] = editor.mebibytes("VmRSS")
        print_table("Resident MiB while `modeling_llama.py` is edited", {"tensorls": resident})

    def scale(self) -> None:
        models = self.project("transformers") / "transformers" / "models"
        folders = sorted(path for path in models.iterdir() if path.is_dir())
        rows = {}
        for name, chosen in (("Every tenth model", folders[::10]), ("Every model", folders)):
            lines = sum(file.read_bytes().count(b"\n") for folder in chosen for file in folder.rglob("*.py"))
            rows[name] = {"Lines": lines} | self.time_check(self.ours, "transformers", list(map(str, chosen)))
        print_table("`check` of transformers' models", rows)


def install_peers() -> Path:
    folder = CACHE / "peers"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--quiet", "--upgrade", "ty", "pyrefly"], check=True)
    return folder / "bin"


def medians(rounds: Sequence[Figures]) -> Figures:
    return {name: median(figures[name] for figures in rounds) for name in rounds[0]}


def print_table(title: str, rows: dict[str, Figures]) -> None:
    columns = list(next(iter(rows.values())))
    print(f"\n| {title} | {' | '.join(columns)} |\n|---{'|---:' * len(columns)}|")
    for name, figures in rows.items():
        cells = (f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}" for figure in figures.values())
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    groups = {
        group.__name__: group for group in (Bench.check, Bench.start, Bench.edit, Bench.memory, Bench.scale)
    }
    environments = Path(os.environ.get("TENSORLS_ENVS", CACHE / "envs"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tensorls", type=Path, help="a release build")
    parser.add_argument("--only", nargs="+", choices=groups, default=list(groups), help="default: all")
    parser.add_argument(
        "--environment", type=Path, default=environments / "torch", help="holds torch, timm and transformers"
    )
    parser.add_argument(
        "--peers", type=Path, help="a folder with ty and pyrefly (default: install the newest)"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--edits", type=int, default=40, help="in each round of `edit`")
    parser.add_argument("--many-edits", type=int, default=10_000, help="in `memory`")
    options = parser.parse_args()
    if not (options.environment / "bin" / "python").exists():
        parser.error(f"there is no environment at {options.environment}; scripts/test-frameworks makes one")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch).resolve())
        for tool in bench.tools:
            subprocess.run([tool.program, "--version"], check=True)
        for name in options.only:
            groups[name](bench)


if __name__ == "__main__":
    main()
