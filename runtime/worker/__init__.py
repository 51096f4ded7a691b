"""Runs in the user's own Python, from 3.9 on, with the standard library alone. It starts in boot.py."""

import sys

STARTUP_MODULES = frozenset(sys.modules)  # Those that no module of the project can stand in for.
