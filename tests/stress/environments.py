"""The frameworks' environments, which scripts/test-frameworks makes."""

import os
from pathlib import Path

FOLDER = Path(os.environ.get("TENSORLS_ENVS", Path.home() / ".cache/tensorls/envs"))
NAMES = ["torch", "jax", "tensorflow", "paddle"]


def site_packages(name):
    found = {path.resolve() for path in (FOLDER / name).glob("lib/python*/site-packages")}
    if len(found) != 1:
        raise SystemExit(
            f"{FOLDER / name} is no environment. Run scripts/test-frameworks, or set TENSORLS_ENVS."
        )
    return found.pop()
