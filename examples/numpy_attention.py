"""Causal attention in NumPy. Try `tensorls eval` on it with `--lines 11`."""

import numpy as np


def attend(queries, keys):
    length, width = queries.shape
    scores = queries @ keys.T / np.sqrt(width)
    future = np.triu(np.ones((length, length), dtype=bool), k=1)
    masked = np.where(future, -np.inf, scores)
    weights = np.exp(masked - masked.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


angles = np.arange(12)[:, None] * np.linspace(0.1, 0.6, 8)
positions = np.concatenate([np.sin(angles), np.cos(angles)], axis=-1)
attention = attend(positions, positions)
np.save("attention.npy", attention)  # A preview of the lines above never runs this.
