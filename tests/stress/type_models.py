"""Types real model files into the server, from empty, and hovers after every few characters.

Fails on a crash, a hang or an internal error, or if a typed file ends with other diagnostics or hints than
a new server gives for it.
"""

import argparse
import collections
import contextlib
import os
import random
import re
import sys
import tempfile
from pathlib import Path

import environments

sys.path.append(str(Path(__file__).parents[1] / "server"))
from lsp_client import MARKDOWN, PULL, Client, at, span  # noqa: E402

# How many of the shortest files that define a model are taken from each place.
SOURCES = {
    "torch": {
        "torchvision/models/**/[a-z]*.py": 10,
        "timm/models/[a-z]*.py": 10,
        "transformers/models/*/modeling_*.py": 8,
    },
    "jax": {"flax/linen/*.py": 2, "flax/nnx/nn/*.py": 2, "equinox/nn/*.py": 6},
    "tensorflow": {"keras/src/applications/*.py": 4},
    "paddle": {"paddle/vision/models/[a-z]*.py": 8},
}
DEFINES_MODEL = re.compile(r"def (forward|call|__call__)\(|layers\.Input\(")
RELATIVE_IMPORT = re.compile(r"^(\s*from )(\.+)(\w?)", re.MULTILINE)
MOST_CHARACTERS = 12
# What an editor also asks for after a character, if the server offers it.
TRIGGERS = {".": "completion", "(": "signatureHelp"}
CAPABILITIES = {"textDocument": PULL["textDocument"] | MARKDOWN["textDocument"]}


def model_files(name):
    for pattern, count in SOURCES[name].items():
        paths = sorted(environments.site_packages(name).glob(pattern), key=lambda p: (p.stat().st_size, p))
        chosen = [
            path for path in paths if "_test" not in path.name and DEFINES_MODEL.search(path.read_text())
        ][:count]
        assert len(chosen) == count, f"too few models match {pattern}"
        yield from chosen


def standalone_text(path, site_packages):
    """With absolute imports, so that it works in a project of its own."""
    parts = path.relative_to(site_packages).parts

    def absolute(found):
        return found[1] + ".".join(parts[: -len(found[2])]) + (found[3] and "." + found[3])

    return RELATIVE_IMPORT.sub(absolute, path.read_text())


@contextlib.contextmanager
def server(binary, name, root):
    command = [binary, "server", "--python", environments.FOLDER / name]
    with contextlib.closing(Client(command, root, {})) as client:
        client.initialize(CAPABILITIES | {"general": {"positionEncodings": ["utf-32"]}})
        yield client
        assert client.shut_down()[0] == 0


def type_text(client, uri, text, counts):
    choices = random.Random(0)
    typed = line = column = 0
    while piece := text[typed : typed + choices.randint(1, MOST_CHARACTERS)]:
        client.change(uri, (span(line, column, line, column), piece))
        typed += len(piece)
        line += piece.count("\n")
        column = typed - text.rfind("\n", 0, typed) - 1
        counts["edits"] += 1
        counts["hovers with text"] += client.hover(uri, line, choices.randint(0, column)) is not None
        if (feature := TRIGGERS.get(piece[-1])) and f"{feature}Provider" in client.capabilities:
            client.request(f"textDocument/{feature}", **at(uri, line, column))
    counts.update(files=1, lines=line, characters=typed)


def results(client, uri):
    everything = span(0, 0, 2**20, 0)
    hints = client.request("textDocument/inlayHint", textDocument={"uri": uri}, range=everything)
    found = client.pull(uri), hints
    client.notify("textDocument/didClose", textDocument={"uri": uri})
    return found


def type_files(binary, name, root, counts):
    with server(binary, name, root) as client:
        for path in model_files(name):
            print(path.relative_to(environments.site_packages(name)), flush=True)
            text = standalone_text(path, environments.site_packages(name))
            uri = client.open("model.py", "")
            type_text(client, uri, text, counts)
            with server(binary, name, root) as new:
                expected = results(new, new.open("model.py", text))
            assert results(client, uri) == expected, "typing gives other results than opening"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=os.path.abspath)
    parser.add_argument("--environments", nargs="+", choices=environments.NAMES, default=environments.NAMES)
    options = parser.parse_args()
    totals = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        for environment in options.environments:
            type_files(options.binary, environment, Path(folder).resolve(), totals)
    totals["s of CPU"] = round(os.times().children_user + os.times().children_system)
    print(", ".join(f"{count} {what}" for what, count in totals.items()))
