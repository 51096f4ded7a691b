"""Checks whole site-packages folders. Fails on a crash, a hang or an internal error."""

import argparse
import json
import os
import subprocess
import sys
import tempfile

import environments

PATIENCE = 3600


def survives(binary, name, threads):
    folder = environments.site_packages(name)
    command = [binary, "check", folder, "--python", environments.FOLDER / name, "--output-format", "json"]
    before = os.times()
    with tempfile.TemporaryDirectory() as empty:
        done = subprocess.run(
            [*command, "--threads", str(threads)], cwd=empty, stdout=subprocess.PIPE, timeout=PATIENCE
        )
    if done.returncode not in (0, 1):
        print(f"{name}: ended with status {done.returncode}")
        return False
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    result = json.loads(done.stdout)
    print(
        f"{name}: {result['files']} files, {len(result['diagnostics'])} diagnostics, "
        f"{len(result['internal_errors'])} internal errors, {seconds:.0f} s of CPU",
        flush=True,
    )
    return result["files"] > 0 and not result["internal_errors"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=os.path.abspath)
    parser.add_argument("--environments", nargs="+", choices=environments.NAMES, default=environments.NAMES)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    options = parser.parse_args()
    outcomes = [survives(options.binary, name, options.threads) for name in options.environments]
    sys.exit(0 if all(outcomes) else 1)
