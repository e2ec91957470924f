"""Fits the learned model end to end, by gradient descent. This needs the `train` extra."""
