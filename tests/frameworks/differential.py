"""Draws calls for every catalog entry, and compares what tensorls says with what the real framework does."""

import argparse
import collections
import contextlib
import io
import json
import multiprocessing
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import blur
import tomllib
from catalog_entries import list_entries
from draw_calls import draw, forms_of, is_avoided
from shown_types import Matcher, describe

TABLES = Path(__file__).resolve().parent / "tables"
BATCH = 100  # Entries for each run of tensorls.
SECONDS_FOR_AN_ENTRY = 30
SYNTAX_WEIGHT = 25  # Operators and indexing have far more cases than one function.


def read_table(framework):
    common, own = (tomllib.loads((TABLES / f"{name}.toml").read_text()) for name in ("common", framework))
    table = common | own | {"calls": common["calls"] | own.get("calls", {})}
    for section in ("parameters", "annotations", "defaults"):
        table[section] = [*own.get(section, {}).items(), *common[section].items()]
    return table


def evaluate(source, table, namespace):
    """A table may name a tracer: a function that runs a thunk on abstract values, which compiles nothing."""
    if "tracer" not in table:
        return eval(source, namespace)
    values = []
    eval(table["tracer"], namespace)(lambda: values.append(eval(source, namespace)))
    return values[0]


def draw_entry(name, table, namespace, options):
    """Gives the valid and invalid calls, or the reason why there are none."""
    for pattern, reason in table["skipped"].items():
        if re.fullmatch(pattern, name):
            return reason
    forms = forms_of(name, table)
    if not forms:
        return "no way to call it is known"
    exec(table["reset"], namespace)
    generator = random.Random(f"{options.seed} {name}")
    count = (options.count or table["count"]) * (1 if "." in name else SYNTAX_WEIGHT)
    valid, invalid = draw(forms, table, generator, count, lambda source: evaluate(source, table, namespace))
    if table["blurred"]:
        blurred = {blur.blurred(source, table, generator): value for source, value in valid.items()}
        valid |= {source: value for source, value in blurred.items() if not is_avoided(source, table)}
    return (valid, invalid) if valid else "no valid call was found"


def analyse(programs, table, options):
    """Gives the diagnostics for each (entry, call)."""
    with tempfile.TemporaryDirectory() as folder:
        for index, sources in enumerate(programs.values()):
            calls = [f"{blur.bindings(source)}reveal_type({source})" for source in sources]
            lines = [f"{table['imports']}; {blur.IMPORT}", *calls]
            Path(folder, f"calls_{index}.py").write_text("\n".join(lines) + "\n")
        command = [options.tensorls, "check", folder, "--python", sys.executable, "--output-format", "json"]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        raise RuntimeError(f"tensorls ended with {run.returncode} on {', '.join(programs)}: {run.stderr}")
    entries = list(programs.items())
    found = collections.defaultdict(list)
    for diagnostic in json.loads(run.stdout)["diagnostics"]:
        name, sources = entries[int(Path(diagnostic["file"]).stem.removeprefix("calls_"))]
        found[name, sources[diagnostic["line"] - 2]].append(diagnostic)
    return found


def judge_valid(diagnostics, value, source=""):
    """Gives (outcome, detail)."""
    for diagnostic in diagnostics:
        if diagnostic["severity"] == "error":
            return "false alarm", f"[{diagnostic['code']}] {diagnostic['message']}"
    shown = next((each["message"] for each in diagnostics if each["code"] == "revealed-type"), "Unknown")
    if shown.endswith("..."):  # Too long to be shown whole.
        return "vague", shown
    if not Matcher(blur.sizes_in(source), {}).fits(shown, value):
        return "wrong", f"shows {shown}, but the run gives {describe(value)}"
    if "hidden()" in source or blur.sizes_in(source):
        return "sound when blurred", shown
    return "vague" if re.search(r"Unknown|\?|\.\.\.", shown) else "exact", shown


def judge(batch, table, options):
    """Yields (entry, outcome, call, detail)."""
    found = analyse({name: [*valid, *invalid] for name, (valid, invalid) in batch.items()}, table, options)
    for name, (valid, invalid) in batch.items():
        for source, value in valid.items():
            outcome, detail = judge_valid(found[name, source], value, source)
            yield name, outcome, source, detail
        for source, error in invalid.items():
            caught = any(each["severity"] == "error" for each in found[name, source])
            yield name, "caught" if caught else "missed", source, error


def work(options, settled, channel):
    """Runs in a process of its own, since an invalid call can crash a framework."""
    warnings.simplefilter("ignore")
    table = read_table(options.framework)
    namespace = {}
    exec(table["imports"], namespace)
    names = [name for name in list_entries(table) if re.search(options.entries, name) and name not in settled]
    for start in range(0, len(names), BATCH):
        batch, rows = {}, []
        for name in names[start : start + BATCH]:
            channel.send(name)
            signal.alarm(SECONDS_FOR_AN_ENTRY)
            with contextlib.redirect_stdout(io.StringIO()):
                drawn = draw_entry(name, table, namespace, options)
            signal.alarm(0)
            if isinstance(drawn, str):
                rows.append((name, "unexercised", "", drawn))
            else:
                batch[name] = drawn
        channel.send([*rows, *(judge(batch, table, options) if batch else ())])


def collect(options):
    """Restarts the worker past each entry that kills it."""
    rows = []
    while True:
        reader, writer = multiprocessing.Pipe(duplex=False)
        worker = multiprocessing.Process(target=work, args=(options, {row[0] for row in rows}, writer))
        worker.start()
        writer.close()
        current = None
        with contextlib.suppress(EOFError):
            while message := reader.recv():
                if isinstance(message, str):
                    current = message
                else:
                    rows += message
        worker.join()
        if worker.exitcode == 0:
            return rows
        if worker.exitcode > 0 or current is None:
            sys.exit(2)
        rows.append(
            (current, "unexercised", "", f"the framework died of {signal.Signals(-worker.exitcode).name}")
        )


def report(rows, shown_outcomes):
    unexercised = collections.defaultdict(list)
    for name, outcome, source, detail in rows:
        if outcome == "unexercised":
            unexercised[detail].append(name)
        elif outcome in shown_outcomes:
            print(f"{outcome}: {source}\n    {detail}")
    for reason, names in unexercised.items():
        print(f"not exercised, as {reason} ({len(names)}): {' '.join(names)}")
    counts = collections.Counter(row[1] for row in rows)
    outcomes = (
        "exact",
        "vague",
        "sound when blurred",
        "wrong",
        "false alarm",
        "caught",
        "missed",
        "unexercised",
    )
    print(
        f"{len({row[0] for row in rows})} entries;", ", ".join(f"{counts[each]} {each}" for each in outcomes)
    )
    return 1 if counts["wrong"] or counts["false alarm"] or not counts["exact"] else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("framework", help="the name of a table")
    parser.add_argument("tensorls", type=os.path.abspath, help="the binary")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, help="valid calls for each entry, in place of the table's")
    parser.add_argument("--entries", default="", metavar="REGEX", help="only the entries whose names hold it")
    parser.add_argument("--show", nargs="*", default=[], choices=("exact", "vague", "caught", "missed"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return report(collect(options), {"wrong", "false alarm", *options.show})


if __name__ == "__main__":
    sys.exit(main())
