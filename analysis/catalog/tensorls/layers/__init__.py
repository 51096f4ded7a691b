"""What trees of layers have in common, in PyTorch and in Paddle."""
