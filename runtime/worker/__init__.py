"""Runs in the user's own Python, from 3.9 on, with the standard library alone. It starts in boot.py."""
