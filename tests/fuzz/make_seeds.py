"""Usage: make_seeds.py FOLDER. Cuts the fixtures into small programs, for fuzz_source to start from."""

import ast
import contextlib
import itertools
import sys
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
MAX_BYTES = 900
# The values that mutate_source.cpp writes use these names.
PRELUDE = "import torch\nfrom missing import u\n"
DIALECTS = {
    "torch": ["torchscript", "torch-compile", "torch-export"],
    "tensorflow": ["tf-function"],
    "jax": ["jax-jit"],
    "paddle": ["paddle-to-static"],
}


def names(statement, context):
    return {n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def bound_names(statement):
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    return {statement.name} if hasattr(statement, "name") else names(statement, ast.Store)


def programs(source):
    """Each top-level statement, after those that bind what it reads."""
    statements = ast.parse(source).body
    needs, binders = [], {}
    for index, statement in enumerate(statements):
        read = names(statement, ast.Load) & binders.keys()
        needs.append({index}.union(*(needs[binders[name]] for name in read)))
        binders |= dict.fromkeys(bound_names(statement), index)
        yield PRELUDE + "".join(ast.unparse(statements[i]) + "\n" for i in sorted(needs[index]))


def seeds():
    for topic in sorted(FIXTURES.iterdir()):
        dialects = itertools.cycle(["", *DIALECTS.get(topic.name, [])])
        for path in sorted(topic.rglob("*.py")):
            with contextlib.suppress(SyntaxError):  # Some are half typed.
                for program in programs(path.read_text()):
                    yield program + (f"# {next(dialects)}" if "def " in program else "")


if __name__ == "__main__":
    for number, seed in enumerate(dict.fromkeys(s for s in seeds() if len(s) <= MAX_BYTES)):
        Path(sys.argv[1], f"{number}.txt").write_text(seed)
