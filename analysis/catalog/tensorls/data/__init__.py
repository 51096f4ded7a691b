"""Data sets, samplers and loaders, as PyTorch and Paddle both have them."""
