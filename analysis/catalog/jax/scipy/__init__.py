from . import linalg, signal, special, stats
